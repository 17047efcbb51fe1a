#include "core/report/Reports.h"
#include "core/support/HashMap.h"
#include "core/support/Text.h"

#include <algorithm>

// Findings about virtual calls and calls through pointers.

namespace arcscope::reporting {
namespace {

constexpr ReportColumn slotColumn{"slot", "Through", Kind::Name};

/// The functions with a body that dispatched calls may enter. Many calls share one slot.
class Bodies {
public:
    explicit Bodies(const Graph& graph) : m_graph(graph) {}

    /// Sorted, and valid until the next call.
    const std::vector<NodeId>& of(const Edge& call)
    {
        std::vector<NodeId>& bodies = call.targets ? m_narrowed : m_bySlot[call.to];
        if (call.targets || bodies.empty()) {
            bodies = targetsOf(m_graph, call);
            std::erase_if(bodies, [&](NodeId node) { return m_graph.nodes[node].abstract; });
        }
        return bodies;
    }

private:
    const Graph& m_graph;
    HashMap<NodeId, std::vector<NodeId>> m_bySlot;
    std::vector<NodeId> m_narrowed;
};

/// Whether the caller's direct calls account for the whole arc.
bool ranDirectly(const Graph& graph, const Counts& counts, const Arc& arc)
{
    return std::ranges::any_of(graph.edgesFrom(*arc.from), [&](EdgeId id) {
        const Edge& edge = graph.edges[id];
        return edge.to == arc.to && edge.kind == EdgeKind::Calls && !edge.dispatched() &&
               rankOf(counts.of(id)) >= arc.count.value;
    });
}

} // namespace

Report singleTargets(const ReportSubject& subject)
{
    requireCounts(subject);
    const Graph& graph = subject.program.graph;
    const Counts& counts = subject.counts;
    Extent extent(subject);
    Bodies bodies(graph);

    std::vector<EdgeId> calls;
    std::ranges::copy_if(graph.edges.ids(), std::back_inserter(calls), [&](EdgeId id) {
        return graph.edges[id].dispatched() &&
               rankOf(counts.of(id)) >= std::max<std::uint64_t>(subject.view.minCount, 1);
    });
    std::ranges::stable_sort(calls, std::greater(), [&](EdgeId id) { return rankOf(counts.of(id)); });

    Report report{.columns = {callerColumn,
                              slotColumn,
                              {"target", "Only target", Kind::Name},
                              callsColumn,
                              {"possibleTargets", "Possible", Kind::Number},
                              placeColumn}};
    bool doubtful = false;
    for (const EdgeId id : calls) {
        const Edge& call = graph.edges[id];
        const std::vector<NodeId>& possible = bodies.of(call);
        std::vector<NodeId> entered;
        for (const Arc& arc : counts.arcsFrom(call.from)) {
            if (std::ranges::binary_search(possible, arc.to) && !ranDirectly(graph, counts, arc))
                entered.push_back(arc.to);
        }
        if (entered.size() != 1 || !extent.admits(call.from))
            continue;
        doubtful |= !isExact(counts.of(id));
        const auto site = call.sites.empty() ? std::nullopt : call.sites.front().position;
        report.rows.push_back(
            {{call.from, call.to, entered.front(), *counts.of(id), possible.size(), cellOf(site)}, call.from, site});
    }
    report.headline = counted(report.rows.size(), "dispatched call") + " only ever had one target.";
    if (doubtful)
        report.notes.emplace_back("Where the count is an estimate, the profile may have missed other targets.");
    noteStale(report, counts);
    extent.noteOmissions(report);
    return report;
}

Report unresolvedCalls(const ReportSubject& subject)
{
    const Graph& graph = subject.program.graph;
    Extent extent(subject);
    Report report{.columns = {callerColumn, slotColumn, {"dispatch", "Dispatch"}, placeColumn}};
    for (const Edge& call : graph.edges) {
        for (const CallSite& site : call.sites) {
            if (site.resolution == Resolution::Unresolved && extent.admits(call.from))
                report.rows.push_back({{call.from, call.to, std::string(nameOf(call.dispatch)), cellOf(site.position)},
                                       call.from,
                                       site.position});
        }
    }
    report.headline = counted(report.rows.size(), "call has", "calls have") + " no known target.";
    extent.noteOmissions(report);
    return report;
}

} // namespace arcscope::reporting
