#include "core/export/Export.h"

#include <algorithm>
#include <array>

#include <strings.h>

namespace arcscope {
namespace {

constexpr std::array formats{
    FormatInfo{Format::Svg, "svg", ".svg", "SVG picture", true},
    FormatInfo{Format::Png, "png", ".png", "PNG picture", true},
    FormatInfo{Format::Pdf, "pdf", ".pdf", "PDF picture", true},
    FormatInfo{Format::GraphMl, "graphml", ".graphml", "GraphML"},
    FormatInfo{Format::Yed, "yed", ".graphml", "GraphML for yEd", true},
    FormatInfo{Format::Igv, "igv", ".xml", "Ideal Graph Visualizer XML"},
    FormatInfo{Format::Dot, "dot", ".dot", "Graphviz DOT"},
    FormatInfo{Format::Json, "json", ".json", "Arcscope JSON"},
    FormatInfo{Format::Csv, "csv", ".csv", "CSV for spreadsheets"},
    FormatInfo{Format::Callgrind, "callgrind", ".callgrind", "Callgrind profile"},
    FormatInfo{Format::Mermaid, "mermaid", ".mmd", "Mermaid flowchart", false, true},
};

} // namespace

std::span<const FormatInfo> exportFormats()
{
    return formats;
}

const FormatInfo& infoOf(Format format)
{
    return *std::ranges::find(formats, format, &FormatInfo::format);
}

std::optional<Format> formatOf(const std::filesystem::path& file)
{
    for (const FormatInfo& info : formats) {
        if (strcasecmp(file.extension().c_str(), std::string(info.extension).c_str()) == 0)
            return info.format;
    }
    return std::nullopt;
}

} // namespace arcscope
