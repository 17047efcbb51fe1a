#include "core/report/Reports.h"
#include "core/support/Text.h"

#include <algorithm>

namespace arcscope::reporting {
namespace {

/// The arcs that `keep` accepts, the most frequent first.
template <class Keep> Report arcTable(const ReportSubject& subject, Keep keep)
{
    requireCounts(subject);
    const Graph& graph = subject.program.graph;
    const Extent extent(subject);
    std::vector<Arc> arcs;
    std::ranges::copy_if(subject.counts.arcs, std::back_inserter(arcs), [&](const Arc& arc) {
        return keep(arc) && extent.holds(arc) && arc.count.value >= subject.view.minCount;
    });
    std::ranges::stable_sort(arcs, std::greater(), [](const Arc& arc) { return arc.count.value; });

    Report report{.columns = {callerColumn, calleeColumn, callsColumn, placeColumn}};
    for (const Arc& arc : arcs) {
        const auto site = arc.from ? siteOf(graph, *arc.from, arc.to) : std::nullopt;
        report.rows.push_back({{cellOf(arc.from), arc.to, arc.count, cellOf(site)}, arc.from.value_or(arc.to), site});
    }
    noteStale(report, subject.counts);
    return report;
}

double amountOf(const std::optional<Time>& time)
{
    return time ? time->amount : 0;
}

} // namespace

Report hottestFunctions(const ReportSubject& subject)
{
    requireCounts(subject);
    const Graph& graph = subject.program.graph;
    const Counts& counts = subject.counts;
    const Extent extent(subject);
    const auto heat = [&](NodeId node) { return std::pair(amountOf(counts.selfTime(node)), rankOf(counts.of(node))); };

    std::vector<NodeId> ran;
    Count allCalls;
    double allTime = 0;
    for (const NodeId node : graph.nodes.ids()) {
        if (graph.nodes[node].abstract || heat(node) == std::pair(0.0, std::uint64_t{0}))
            continue;
        allCalls = allCalls + counts.of(node).value_or(Count{});
        allTime += amountOf(counts.selfTime(node));
        if (extent.holds(node))
            ran.push_back(node);
    }
    std::ranges::stable_sort(ran, std::greater(), heat);

    const bool timed = allTime > 0;
    Report report{.headline = counted(ran.size(), "function") + " ran, ranked by " +
                              (timed ? "their own " + counts.timeUnit + "." : "calls."),
                  .columns = {functionColumn, callsColumn}};
    if (timed) {
        report.columns.insert(report.columns.end(), {{"total", "Total", Kind::Number}, {"self", "Self", Kind::Number}});
        report.facts.emplace_back("unit", counts.timeUnit);
    }
    report.columns.insert(report.columns.end(), {{"percent", "Share", Kind::Number}, placeColumn});
    for (const NodeId node : ran) {
        std::vector<Cell> cells{node, cellOf(counts.of(node))};
        if (timed) {
            const auto self = counts.selfTime(node);
            cells.insert(cells.end(), {costOf(counts.inclusiveTime(node), counts), costOf(self, counts), Unknown{}});
            if (self)
                cells.back() = Percentage{100 * amountOf(self) / allTime, self->basis == Basis::Estimated};
        } else {
            cells.push_back(percentageOf(counts.of(node), allCalls));
        }
        cells.push_back(cellOf(graph.nodes[node].position));
        report.rows.push_back({std::move(cells), node});
    }
    noteStale(report, counts);
    return report;
}

Report hottestArcs(const ReportSubject& subject)
{
    Report report = arcTable(subject, [](const Arc&) { return true; });
    report.headline = counted(report.rows.size(), "arc") + " ran.";
    return report;
}

Report unexplainedArcs(const ReportSubject& subject)
{
    Report report = arcTable(subject, [](const Arc& arc) { return !arc.explained; });
    report.headline = counted(report.rows.size(), "arc") + " ran that the static graph lacks.";
    // No call in the source matches, so the place is the caller's.
    for (ReportRow& row : report.rows)
        row.cells.back() = cellOf(subject.program.graph.nodes[*row.node].position);
    if (!report.rows.empty())
        report.notes.emplace_back("Such calls come from assembly, from dlsym, from a cast of a function pointer, or "
                                  "from code that is not among the inputs.");
    return report;
}

} // namespace arcscope::reporting
