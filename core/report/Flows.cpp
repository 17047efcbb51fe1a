#include "core/report/Flows.h"

#include "core/report/Reports.h"
#include "core/support/Error.h"
#include "core/support/Sorted.h"
#include "core/support/Text.h"

#include <algorithm>

namespace arcscope {
namespace {

const FunctionFlow* flowIn(const Run& run, NodeId node)
{
    if (!run.controlFlow || run.counts.isStale(node))
        return nullptr;
    const auto found = run.controlFlow->functions.find(node);
    return found == run.controlFlow->functions.end() ? nullptr : &found->second;
}

} // namespace

std::optional<FunctionFlow> flowOf(std::span<const Run* const> runs, NodeId node)
{
    const auto first = std::ranges::find_if(runs, [&](const Run* run) { return flowIn(*run, node) != nullptr; });
    if (first == runs.end())
        return std::nullopt;
    FunctionFlow sum = *flowIn(**first, node);
    for (const Run* run : runs) {
        const std::optional<Count> entries = run->counts.of(node);
        // The child of a fork goes on in functions that it never entered.
        const FunctionFlow* more = flowIn(*run, node);
        if (run != *first && (more || !isExact(entries) || entries->value > 0))
            addFlow(sum, more);
    }
    return sum;
}

std::optional<Position> startOf(const BasicBlock& block, const Node& function)
{
    const auto own = std::ranges::find_if(
        block.lines, [&](const Position& line) { return !function.position || line.file == function.position->file; });
    if (block.lines.empty())
        return std::nullopt;
    return own == block.lines.end() ? block.lines.front() : *own;
}

std::map<Position, Count> lineCountsOf(const FunctionFlow& flow)
{
    std::map<Position, Count> counts;
    for (const BasicBlock& block : flow.blocks) {
        for (const Position& line : block.count ? std::span(block.lines) : std::span<const Position>()) {
            Count& most = counts.try_emplace(line, *block.count).first->second;
            most = {std::max(most.value, block.count->value), std::max(most.basis, block.count->basis)};
        }
    }
    return counts;
}

Report reporting::flowEdges(const ReportSubject& subject)
{
    std::vector<NodeId> functions;
    for (const Run* run : subject.runs) {
        if (!run->controlFlow)
            continue;
        for (const auto& [node, flow] : run->controlFlow->functions)
            functions.push_back(node);
    }
    if (functions.empty())
        throw Error("No profile counts the edges within functions. " + std::string(howToCountEdges));
    sortUnique(functions);
    std::ranges::stable_sort(functions, std::greater(), [&](NodeId node) { return rankOf(subject.counts.of(node)); });

    ViewOptions view = subject.view;
    if (!view.roots.empty() && !view.pathTo)
        view.depth = view.depth.value_or(0);
    Extent extent(subject, view);
    Report report{.columns = {{"name", "Function and edges", Kind::Name},
                              {"from", {}},
                              {"to", {}},
                              {"label", "When"},
                              {"count", "Count", Kind::Number},
                              {"percent", "Of block", Kind::Number},
                              {"place", "Leads to", Kind::Place}},
                  .partsKey = "edges"};
    for (const NodeId node : functions) {
        const auto flow = extent.admits(node) ? flowOf(subject.runs, node) : std::nullopt;
        if (!flow || flow->blocks.empty())
            continue;
        const Node& function = subject.program.graph.nodes[node];
        ReportRow row{{node, {}, {}, {}, cellOf(flow->blocks.front().count), {}, cellOf(function.position)}, node};
        for (const FlowEdge& edge : flow->edges) {
            const auto target = startOf(flow->blocks[edge.to], function);
            row.parts.push_back({{fmt::format("B{} → B{}", indexOf(edge.from), indexOf(edge.to)), indexOf(edge.from),
                                  indexOf(edge.to), printable(edge.label), cellOf(edge.count),
                                  percentageOf(edge.count, flow->blocks[edge.from].count), cellOf(target)},
                                 node,
                                 target});
        }
        report.rows.push_back(std::move(row));
    }
    report.headline = "The edges within " + counted(report.rows.size(), "function") + ".";
    if (report.rows.empty())
        report.notes.push_back("The profile counts edges only in other functions. " + std::string(howToCountEdges));
    noteStale(report, subject.counts);
    extent.noteOmissions(report);
    return report;
}

} // namespace arcscope
