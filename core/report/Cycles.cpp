#include "core/report/Reports.h"
#include "core/support/Components.h"
#include "core/support/HashMap.h"
#include "core/support/Sorted.h"
#include "core/support/Text.h"

#include <algorithm>

// A cycle is a strongly connected component of the calls. Dispatch ties much of a program into one such component,
// so those that direct calls form within it are listed too.

namespace arcscope::reporting {
namespace {

/// Each node is two vertices, its body and its slot. So an overrider that calls its base is no cycle.
using Vertex = std::uint32_t;

Vertex bodyOf(NodeId node)
{
    return static_cast<Vertex>(2 * indexOf(node));
}

Vertex slotOf(NodeId node)
{
    return bodyOf(node) + 1;
}

bool isBody(Vertex vertex)
{
    return vertex % 2 == 0;
}

NodeId nodeOf(Vertex vertex)
{
    return NodeId{vertex / 2};
}

/// Sorted.
std::vector<Arrow> linksOf(const Graph& graph, const Counts& counts, bool directOnly)
{
    std::vector<Arrow> links;
    for (const Edge& edge : graph.edges) {
        if (edge.kind == EdgeKind::Calls && edge.dispatch == Dispatch::Direct) {
            links.emplace_back(bodyOf(edge.from), bodyOf(edge.to));
        } else if (directOnly) {
            continue;
        } else if (edge.kind != EdgeKind::Calls) {
            links.emplace_back(slotOf(edge.from), slotOf(edge.to));
        } else if (edge.targets) {
            for (const NodeId target : *edge.targets)
                links.emplace_back(bodyOf(edge.from), bodyOf(target));
        } else {
            links.emplace_back(bodyOf(edge.from), edge.dispatched() ? slotOf(edge.to) : bodyOf(edge.to));
        }
    }
    if (!directOnly) {
        for (const NodeId node : graph.nodes.ids())
            links.emplace_back(slotOf(node), bodyOf(node));
        for (const Arc& arc : counts.arcs) {
            if (!arc.explained && arc.from)
                links.emplace_back(bodyOf(*arc.from), bodyOf(arc.to));
        }
    }
    sortUnique(links);
    return links;
}

class Components {
public:
    Components(const Graph& graph, const Counts& counts, bool directOnly)
        : m_links(linksOf(graph, counts, directOnly)), m_componentOf(strongComponents(2 * graph.nodes.size(), m_links)),
          m_members(m_componentOf.size())
    {
        for (Vertex vertex = 0; vertex < m_componentOf.size(); vertex += 2)
            m_members[m_componentOf[vertex]].push_back(nodeOf(vertex));
    }

    /// Sorted.
    const std::vector<NodeId>& around(NodeId node) const { return m_members[m_componentOf[bodyOf(node)]]; }

    /// A shortest way from a function back to itself, with both ends. Empty when there is none.
    Chain roundFrom(NodeId node) const
    {
        const Vertex start = bodyOf(node);
        HashMap<Vertex, Vertex> before;
        std::vector<Vertex> queue{start};
        for (std::size_t next = 0; next < queue.size() && !before.contains(start); ++next) {
            for (const auto& [from, to] : std::ranges::equal_range(m_links, queue[next], {}, &Arrow::first)) {
                if (m_componentOf[to] == m_componentOf[start] && before.try_emplace(to, from).second)
                    queue.push_back(to);
            }
        }
        if (!before.contains(start))
            return {};
        Chain round{node};
        for (Vertex at = before.at(start); at != start; at = before.at(at)) {
            if (isBody(at))
                round.push_back(nodeOf(at));
        }
        round.push_back(node);
        std::ranges::reverse(round);
        return round;
    }

private:
    std::vector<Arrow> m_links;
    std::vector<Vertex> m_componentOf;
    std::vector<std::vector<NodeId>> m_members;
};

struct Cycle {
    std::vector<NodeId> members; ///< the most frequent first
    Chain round;
    bool direct = false;
    std::optional<Count> calls; ///< from one member to another
};

std::optional<Count> callsAmong(const Counts& counts, const std::vector<NodeId>& members)
{
    Count sum;
    for (const NodeId member : members) {
        if (!isExact(counts.of(member)))
            sum.basis = Basis::Estimated;
        for (const Arc& arc : counts.arcsFrom(member))
            sum = sum + (std::ranges::binary_search(members, arc.to) ? arc.count : Count{});
    }
    return sum.value > 0 || isExact(sum) ? std::optional(sum) : std::nullopt;
}

/// The cycle whose first member is `node`, told from the member that the user knows best.
std::optional<Cycle> cycleAt(const ReportSubject& subject, const Components& components, NodeId node, Extent& extent)
{
    const std::vector<NodeId>& members = components.around(node);
    if (members.front() != node)
        return std::nullopt;
    Cycle cycle{members};
    std::ranges::stable_sort(cycle.members, {}, [&](NodeId member) {
        return std::tuple(!extent.holds(member), subject.program.graph.nodes[member].library,
                          ~rankOf(subject.counts.of(member)));
    });
    cycle.round = components.roundFrom(cycle.members.front());
    if (cycle.round.empty() || !extent.admits(cycle.members.front()))
        return std::nullopt;
    cycle.calls = callsAmong(subject.counts, members);
    return cycle;
}

std::vector<Cycle> findCycles(const ReportSubject& subject, Extent& extent)
{
    const Graph& graph = subject.program.graph;
    const Components direct(graph, subject.counts, true);
    const Components any(graph, subject.counts, false);
    std::vector<Cycle> found;
    for (const NodeId node : graph.nodes.ids()) {
        if (auto cycle = cycleAt(subject, direct, node, extent)) {
            cycle->direct = true;
            found.push_back(std::move(*cycle));
        }
        if (any.around(node).front() != node)
            continue;
        if (any.around(node).size() == direct.around(node).size() && !direct.roundFrom(node).empty())
            continue;
        if (auto cycle = cycleAt(subject, any, node, extent))
            found.push_back(std::move(*cycle));
    }
    std::ranges::stable_sort(found, std::greater(), [](const Cycle& cycle) {
        return std::tuple(cycle.direct, rankOf(cycle.calls), cycle.members.size());
    });
    return found;
}

} // namespace

Report cycles(const ReportSubject& subject)
{
    const Graph& graph = subject.program.graph;
    Extent extent(subject);
    const std::vector<Cycle> found = findCycles(subject, extent);

    Report report{.headline = counted(found.size(), "cycle") + " of calls.",
                  .columns = {{"function", "Cycle", Kind::Name},
                              {"size", "Functions", Kind::Number},
                              {"through", "Through"},
                              callsColumn,
                              placeColumn},
                  .partsKey = "members"};
    const auto calls = [&](std::optional<Count> count) { return subject.counts.empty() ? Blank{} : cellOf(count); };
    for (const Cycle& cycle : found) {
        const NodeId first = cycle.members.front();
        ReportRow row{{cycle.round, cycle.members.size(), std::string(cycle.direct ? "direct" : "dispatch"),
                       calls(cycle.calls), cellOf(graph.nodes[first].position)},
                      first};
        for (const NodeId member : cycle.members.size() > 1 ? std::span(cycle.members) : std::span<const NodeId>()) {
            row.parts.push_back(
                {{member, Blank{}, Blank{}, calls(subject.counts.of(member)), cellOf(graph.nodes[member].position)},
                 member});
        }
        report.rows.push_back(std::move(row));
    }
    if (!std::ranges::all_of(found, &Cycle::direct))
        report.notes.emplace_back("A cycle through dispatch is one that the types allow. It may never happen.");
    extent.noteOmissions(report);
    return report;
}

} // namespace arcscope::reporting
