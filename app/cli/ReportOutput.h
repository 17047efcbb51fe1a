#pragma once

#include "core/report/Report.h"
#include "core/support/Files.h"

namespace arcscope::cli {

struct ReportStyle {
    std::size_t limit = SIZE_MAX; ///< of rows, and in a table of the parts of each
    bool wide = false;            ///< whole names and paths in a table
};

/// The headline, a table with aligned columns, and the notes.
void writeTable(const Report& report, const Graph& graph, const ReportStyle& style, const Sink& sink);

/// The format "arcscope-report", which docs/reports.md describes.
void writeReportJson(ReportKind kind, const Report& report, const Program& program, const ReportStyle& style,
                     const Sink& sink);

} // namespace arcscope::cli
