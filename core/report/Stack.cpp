#include "core/graph/StackDepths.h"
#include "core/names/ShortName.h"
#include "core/report/Reports.h"
#include "core/support/Error.h"
#include "core/support/Text.h"

#include <fmt/format.h>

#include <algorithm>

namespace arcscope::reporting {
namespace {

Cell reasonsOf(const Graph& graph, const StackDoubts& doubts)
{
    std::vector<std::string> reasons;
    const auto add = [&](std::string_view reason, std::optional<NodeId> node) {
        if (node)
            reasons.push_back(fmt::format("{} in {}", reason, bareName(graph.nodes[*node].qualifiedName)));
    };
    add("recursion", doubts.recursion);
    add("a growing frame", doubts.dynamicFrame);
    add("an unresolved call", doubts.unresolvedCall);
    return reasons.empty() ? Cell() : fmt::format("{}", fmt::join(reasons, "; "));
}

} // namespace

Report stackDepths(const ReportSubject& subject)
{
    if (!subject.program.stackDepths)
        throw Error("Stack depths are read from Nios II machine code. Add the firmware's ELF file to the inputs.");
    const StackDepths& depths = *subject.program.stackDepths;
    const Graph& graph = subject.program.graph;
    const Extent extent(subject);

    std::vector<NodeId> roots = subject.view.roots.empty() ? depths.roots : subject.view.roots;
    std::erase_if(roots, [&](NodeId root) { return !extent.holds(root); });
    std::ranges::stable_sort(roots, std::greater(),
                             [&](NodeId root) { return depths.of(root) ? depths.of(root)->depth : 0; });

    Report report{.headline = "The deepest stack from each of " + counted(roots.size(), "root") + ", in bytes.",
                  .columns = {functionColumn,
                              {"depth", "Depth", Kind::Number},
                              {"frame", "Frame", Kind::Number},
                              placeColumn,
                              {"doubts", "A lower bound because of"}},
                  .partsKey = "path"};
    const auto rowOf = [&](const StackFrame& frame) {
        return ReportRow{
            {frame.node, Bytes{frame.depth, frame.doubts.any()}, frame.size, cellOf(graph.nodes[frame.node].position)},
            frame.node};
    };
    for (const NodeId root : roots) {
        const std::vector<StackFrame> path = depths.pathFrom(root);
        if (path.empty()) {
            report.rows.push_back({{root, Unknown{}, Unknown{}, cellOf(graph.nodes[root].position)}, root});
            continue;
        }
        ReportRow& row = report.rows.emplace_back(rowOf(path.front()));
        row.cells.push_back(reasonsOf(graph, path.front().doubts));
        std::ranges::transform(std::span(path).subspan(1), std::back_inserter(row.parts), rowOf);
    }
    report.notes.emplace_back("An interrupt handler's depth comes on top of what it interrupts.");
    return report;
}

} // namespace arcscope::reporting
