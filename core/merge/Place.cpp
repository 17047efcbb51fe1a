#include "core/merge/Place.h"

#include "core/merge/InclusiveTime.h"
#include "core/merge/Routes.h"
#include "core/merge/Sum.h"

#include <algorithm>

namespace arcscope {
namespace {

using NodeFlags = IdVector<NodeId, bool>;

enum class Direction : std::uint8_t { ToSlots, ToFillers };

/// Passes flags on along `Implements` and `Overrides` edges.
void spread(const Graph& graph, NodeFlags& flags, Direction direction)
{
    std::vector<NodeId> pending;
    for (const NodeId node : flags.ids()) {
        if (flags[node])
            pending.push_back(node);
    }
    const bool up = direction == Direction::ToSlots;
    while (!pending.empty()) {
        const NodeId node = pending.back();
        pending.pop_back();
        for (const EdgeId id : up ? graph.edgesTo(node) : graph.edgesFrom(node)) {
            const Edge& edge = graph.edges[id];
            const NodeId next = up ? edge.from : edge.to;
            if (edge.kind != EdgeKind::Calls && !flags[next]) {
                flags[next] = true;
                pending.push_back(next);
            }
        }
    }
}

class Placement {
public:
    Placement(const Graph& graph, Observations observed)
        : m_graph(graph), m_observed(std::move(observed)), m_routes(graph), m_flow(graph.edges.size())
    {
        m_observed.nodes.resize(graph.nodes.size());
        m_counts.nodes.resize(graph.nodes.size());
        m_counts.edges.resize(graph.edges.size());
    }

    Counts counts() &&
    {
        setStaleAside();
        for (const ObservedArc& arc : m_observed.arcs)
            m_counts.arcs.push_back({arc.from, arc.to, arc.count, !arc.from || travel(arc)});
        combineArcs(m_counts.arcs);
        countFunctions();
        countEdges();
        countSlots();
        addTimes();
        std::erase_if(m_counts.arcs, [](const Arc& arc) { return arc.count.value == 0; });
        return std::move(m_counts);
    }

private:
    void setStaleAside()
    {
        for (const NodeId node : m_graph.nodes.ids()) {
            if (m_observed.nodes[node].stale) {
                m_observed.nodes[node] = {.stale = true};
                m_counts.stale.push_back(node);
            }
        }
        // The callee was entered all the same.
        for (ObservedArc& arc : m_observed.arcs) {
            if (arc.from && m_observed.nodes[*arc.from].stale)
                arc.from.reset();
        }
    }

    /// Returns whether any edge explains the arc.
    bool travel(const ObservedArc& arc)
    {
        std::vector<EdgeId> calls = m_routes.callsInto(*arc.from, arc.to);
        // A hint that fits no edge is no objection: compilers turn dispatched calls into direct ones.
        const auto prefer = [&](auto fits) {
            const auto misfits = [&](EdgeId id) { return !fits(m_graph.edges[id]); };
            if (!std::ranges::all_of(calls, misfits))
                std::erase_if(calls, misfits);
        };
        if (arc.route != Route::Unknown)
            prefer([&](const Edge& edge) { return edge.dispatched() == (arc.route == Route::Dispatched); });
        if (arc.slot)
            prefer([&](const Edge& edge) { return edge.dispatched() && edge.to == *arc.slot; });

        for (std::size_t i = 0; i < calls.size(); ++i) {
            Count share = arc.count;
            if (calls.size() > 1 && share.value > 0)
                share = {share.value / calls.size() + (i < share.value % calls.size() ? 1 : 0), Basis::Estimated};
            addFlow(calls[i], share);
            for (const EdgeId id : m_routes.chain(m_graph.edges[calls[i]].to, arc.to))
                addFlow(id, share);
        }
        return !calls.empty();
    }

    void addFlow(EdgeId edge, Count count) { m_flow[edge] = m_flow[edge].value_or(Count{}) + count; }

    void countFunctions()
    {
        IdVector<NodeId, Count> entries(m_graph.nodes.size());
        for (const Arc& arc : m_counts.arcs)
            entries[arc.to] = entries[arc.to] + arc.count;
        for (const NodeId node : m_graph.nodes.ids()) {
            const ObservedNode& seen = m_observed.nodes[node];
            if (!seen.stale)
                m_counts.nodes[node] =
                    ifKnown(seen.entries.value_or(entries[node] + (seen.watched ? Count{} : unrecorded)));
        }
    }

    bool neverRan(NodeId node) const { return m_counts.nodes[node] && m_counts.nodes[node]->value == 0; }

    /// Whether it may have been entered with no arc to show for it.
    bool hidesEntries(NodeId node) const
    {
        return !m_graph.nodes[node].abstract && !m_observed.nodes[node].watched && !neverRan(node);
    }

    void countEdges()
    {
        NodeFlags hidesBelow(m_graph.nodes.size());
        for (const NodeId node : m_graph.nodes.ids())
            hidesBelow[node] = hidesEntries(node) || (m_graph.nodes[node].abstract && m_graph.edgesFrom(node).empty());
        spread(m_graph, hidesBelow, Direction::ToSlots);

        // The slots through which calls may have gone that no arc records.
        NodeFlags bypassed(m_graph.nodes.size());
        for (const EdgeId id : m_graph.edges.ids()) {
            const Edge& edge = m_graph.edges[id];
            if (edge.kind != EdgeKind::Calls)
                continue;
            m_counts.edges[id] = countOfCall(id, hidesBelow);
            if (edge.dispatched() && !m_observed.nodes[edge.from].callsWatched && !neverRan(edge.from))
                bypassed[edge.to] = true;
        }
        spread(m_graph, bypassed, Direction::ToFillers);

        for (const EdgeId id : m_graph.edges.ids()) {
            const Edge& edge = m_graph.edges[id];
            if (edge.kind == EdgeKind::Calls)
                continue;
            const bool unused = neverRan(edge.to) && m_graph.nodes[edge.to].leaf;
            const bool whole = unused || (!bypassed[edge.from] && !hidesBelow[edge.to]);
            m_counts.edges[id] = ifKnown(m_flow[id].value_or(Count{}) + (whole ? Count{} : unrecorded));
        }
    }

    std::optional<Count> countOfCall(EdgeId id, const NodeFlags& hidesBelow) const
    {
        const Edge& edge = m_graph.edges[id];
        const Count flow = m_flow[id].value_or(Count{});
        const bool watched = m_observed.nodes[edge.from].callsWatched;
        if (m_observed.nodes[edge.from].stale)
            return std::nullopt;
        if (flow.value == 0 && (neverRan(edge.from) || (!edge.dispatched() && neverRan(edge.to))))
            return Count{0, watched ? Basis::Measured : Basis::Derived};
        // An arc along a direct edge speaks for itself.
        if (!edge.dispatched())
            return m_flow[id] || (watched && !hidesEntries(edge.to)) ? ifKnown(flow) : std::nullopt;
        const bool hides =
            edge.targets && !edge.targets->empty()
                ? std::ranges::any_of(*edge.targets, [this](NodeId target) { return hidesEntries(target); })
                : hidesBelow[edge.to];
        return ifKnown(flow + (watched && !hides ? Count{} : unrecorded));
    }

    void countSlots()
    {
        for (const NodeId node : m_graph.nodes.ids()) {
            if (!m_graph.nodes[node].abstract)
                continue;
            Count through;
            for (const EdgeId id : m_graph.edgesTo(node))
                through = through + m_counts.edges[id].value_or(unrecorded);
            m_counts.nodes[node] = ifKnown(through);
        }
    }

    void addTimes()
    {
        const auto any = [this](std::optional<Time> ObservedNode::* time) {
            return std::ranges::any_of(m_observed.nodes,
                                       [&](const ObservedNode& seen) { return (seen.*time).has_value(); });
        };
        if (!any(&ObservedNode::selfTime))
            return;
        m_counts.timeUnit = m_observed.timeUnit;
        for (const ObservedNode& seen : m_observed.nodes) {
            m_counts.selfTimes.add(seen.selfTime);
            m_counts.inclusiveTimes.add(seen.inclusiveTime);
        }
        if (!any(&ObservedNode::inclusiveTime))
            m_counts.inclusiveTimes = estimateInclusiveTimes(m_counts);
    }

    const Graph& m_graph;
    Observations m_observed;
    Routes m_routes;
    IdVector<EdgeId, std::optional<Count>> m_flow; ///< empty where no arc travelled
    Counts m_counts;
};

} // namespace

Counts placeCounts(const Graph& graph, Observations observed)
{
    return Placement(graph, std::move(observed)).counts();
}

} // namespace arcscope
