#pragma once

#include "core/graph/Program.h"
#include "core/select/View.h"
#include "core/support/Job.h"

namespace arcscope {

enum class Format : std::uint8_t { Svg, Png, Pdf, GraphMl, Igv, Dot, Json };

struct FormatInfo {
    Format format{};
    std::string_view name;      ///< as `--format` takes it: "igv"
    std::string_view extension; ///< ".xml"
    std::string_view title;     ///< for people: "Ideal Graph Visualizer XML"
    bool picture = false;       ///< a drawing, and not data
};

/// Every format, in the order in which to offer them.
std::span<const FormatInfo> exportFormats();

const FormatInfo& infoOf(Format format);

/// The format that a file's extension asks for, in any letter case.
std::optional<Format> formatOf(const std::filesystem::path& file);

struct ExportRequest {
    std::filesystem::path output; ///< "-" is standard output
    Format format = Format::Svg;
    /// When empty, data holds the whole graph and a picture holds the opening view.
    std::optional<ViewOptions> view;
};

/// Writes the file whole or not at all, and never over one of the program's inputs. Any thread may call it.
/// Throws Error, and Cancelled on a stop request.
void exportGraph(const Program& program, const ExportRequest& request, const Job& job = {});

} // namespace arcscope
