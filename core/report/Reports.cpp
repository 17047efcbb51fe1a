#include "core/report/Reports.h"

#include "core/select/Walk.h"
#include "core/support/Error.h"
#include "core/support/Text.h"

#include <algorithm>

namespace arcscope::reporting {

Cell percentageOf(std::optional<Count> part, std::optional<Count> whole)
{
    if (!part || !whole)
        return Unknown{};
    if (whole->value == 0)
        return Blank{};
    return Percentage{100 * static_cast<double>(part->value) / static_cast<double>(whole->value),
                      !isExact(part) || !isExact(whole)};
}

std::optional<Position> siteOf(const Graph& graph, NodeId caller, NodeId callee)
{
    // Few slots lie above a function, while very many functions may fill a slot.
    std::vector<NodeId> slots{callee};
    for (std::size_t next = 0; next < slots.size(); ++next) {
        const NodeId slot = slots[next];
        const auto target = [&](EdgeId id) { return graph.edges[id].to; };
        for (const EdgeId id : std::ranges::equal_range(graph.edgesFrom(caller), slot, {}, target)) {
            const Edge& edge = graph.edges[id];
            const bool enters =
                edge.dispatched() && (!edge.targets || std::ranges::binary_search(*edge.targets, callee));
            if (!edge.sites.empty() && (next == 0 || enters))
                return edge.sites.front().position;
        }
        for (const EdgeId id : graph.edgesTo(slot)) {
            const Edge& edge = graph.edges[id];
            if (edge.kind != EdgeKind::Calls && std::ranges::find(slots, edge.from) == slots.end())
                slots.push_back(edge.from);
        }
    }
    return std::nullopt;
}

void requireCounts(const ReportSubject& subject)
{
    if (subject.counts.empty())
        throw Error("This needs a profile. Build the program with arcscope-cc, or with -pg, run it, and add the "
                    "profile that it writes to the inputs.");
}

void noteStale(Report& report, const Counts& counts)
{
    if (!counts.stale.empty())
        report.notes.push_back(counted(counts.stale.size(), "function") +
                               " changed after the run. What the profile says of them is set aside.");
}

Extent::Extent(const ReportSubject& subject, const ViewOptions& view)
    : m_graph(subject.program.graph), m_reached(m_graph.nodes.size()), m_followed(m_graph.nodes.size()),
      m_hidden(m_graph.nodes.size())
{
    using namespace selection;
    const Walk walk(m_graph, subject.counts, view, !view.all && !view.showLibrary);
    for (const NodeId node : selectGraph(m_graph, subject.counts, view).nodes) {
        m_reached[node] = true;
        m_hidden[node] = walk.standingOf(node) == Standing::Library;
        m_followed[node] = walk.standingOf(node) == Standing::Followed || (m_hidden[node] && view.include.empty());
    }
}

bool Extent::admits(NodeId node)
{
    m_omitted += holds(node) && m_hidden[node] ? 1 : 0;
    return holds(node) && !m_hidden[node];
}

void Extent::noteOmissions(Report& report) const
{
    if (m_omitted > 0)
        report.notes.push_back(withCommas(m_omitted) + " more in the standard and system libraries, not listed.");
}

} // namespace arcscope::reporting
