#pragma once

#include "core/graph/Program.h"

#include "core/select/View.h"
#include "core/support/Job.h"

namespace arcscope {

enum class Format : std::uint8_t { Svg, Png, Pdf, GraphMl, Yed, Igv, Dot, Json, Csv, Callgrind, Mermaid };

struct FormatInfo {
    Format format{};
    std::string_view name;      ///< as `--format` takes it: "igv"
    std::string_view extension; ///< ".xml"
    std::string_view title;     ///< for people: "Ideal Graph Visualizer XML"
    bool picture = false;       ///< measured and laid out, and not data alone
    bool forPeople = false;     ///< it holds what a picture would, and another program draws it
};

/// Every format, in the order in which to offer them.
std::span<const FormatInfo> exportFormats();

const FormatInfo& infoOf(Format format);

/// The format that a file's extension asks for, in any letter case.
std::optional<Format> formatOf(const std::filesystem::path& file);

struct ExportRequest {
    std::filesystem::path output; ///< "-" is standard output
    Format format = Format::Svg;
    /// When empty, data holds the whole graph and a picture holds the opening view. Otherwise data holds what
    /// would be drawn, or with `all`, whatever the options allow.
    std::optional<ViewOptions> view;
};

/// Writes the file whole or not at all, and never over one of the program's inputs. Throws
/// Error, and Cancelled on a stop request. For a picture, makePicture says which thread may call it.
void exportGraph(const Program& program, const ExportRequest& request, const Job& job = {});

/// The part of exportGraph that needs no Qt: every format that is not a picture.
void exportData(const Program& program, const ExportRequest& request, const Job& job = {});

} // namespace arcscope
