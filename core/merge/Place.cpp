#include "core/merge/Place.h"

#include "core/graph/InclusiveTime.h"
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
        for (const StrayCall& call : m_observed.strayCalls)
            placeStray(call);
        std::ranges::sort(m_counts.sites, {}, &SiteCount::key);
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
        const bool explained = !calls.empty();
        // A target that the graph does not foresee, as from dlsym, was still called through the site's edge.
        if (!explained && arc.route == Route::Dispatched && arc.site)
            placeStray({*arc.from, arc.site, arc.count});
        if (arc.route != Route::Unknown)
            prefer(calls, [&](const Edge& edge) { return edge.dispatched() == (arc.route != Route::Direct); });
        preferSite(calls, arc.site);
        for (std::size_t i = 0; i < calls.size(); ++i) {
            const Count share = shareOf(arc.count, i, calls.size());
            if (arc.route != Route::Counted)
                addCall(calls[i], arc.site, share);
            for (const EdgeId id : m_routes.chain(m_graph.edges[calls[i]].to, arc.to))
                addFlow(id, share);
        }
        return explained;
    }

    void placeStray(const StrayCall& call)
    {
        std::vector<EdgeId> calls;
        std::ranges::copy_if(m_graph.edgesFrom(call.from), std::back_inserter(calls),
                             [&](EdgeId id) { return m_graph.edges[id].dispatched(); });
        preferSite(calls, call.site);
        for (std::size_t i = 0; i < calls.size(); ++i)
            addCall(calls[i], call.site, shareOf(call.count, i, calls.size()));
    }

    /// A hint that fits no edge is no objection: compilers turn dispatched calls into direct ones.
    void prefer(std::vector<EdgeId>& calls, const auto& fits) const
    {
        const auto misfits = [&](EdgeId id) { return !fits(m_graph.edges[id]); };
        if (calls.size() > 1 && !std::ranges::all_of(calls, misfits))
            std::erase_if(calls, misfits);
    }

    void preferSite(std::vector<EdgeId>& calls, std::optional<Position> site) const
    {
        if (site)
            prefer(calls,
                   [&](const Edge& edge) { return std::ranges::count(edge.sites, site, &CallSite::position) > 0; });
    }

    static Count shareOf(Count count, std::size_t index, std::size_t parts)
    {
        if (parts == 1 || count.value == 0)
            return count;
        return {count.value / parts + (index < count.value % parts ? 1 : 0), Basis::Estimated};
    }

    void addCall(EdgeId edge, std::optional<Position> site, Count count)
    {
        addFlow(edge, count);
        if (site && m_graph.edges[edge].sites.size() > 1)
            m_counts.sites.push_back({edge, *site, count});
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
        NodeFlags halfWatched(m_graph.nodes.size()); // the same, for calls to functions that are not watched
        for (const EdgeId id : m_graph.edges.ids()) {
            const Edge& edge = m_graph.edges[id];
            if (edge.kind != EdgeKind::Calls)
                continue;
            m_counts.edges[id] = countOfCall(id, hidesBelow);
            if (edge.dispatched() && !m_observed.nodes[edge.from].callsWatched && !neverRan(edge.from))
                bypassed[edge.to] = true;
            if (edge.dispatched() && !m_observed.nodes[edge.from].outsideCallsWatched)
                halfWatched[edge.to] = true;
        }
        spread(m_graph, bypassed, Direction::ToFillers);
        spread(m_graph, halfWatched, Direction::ToFillers);

        for (const EdgeId id : m_graph.edges.ids()) {
            const Edge& edge = m_graph.edges[id];
            if (edge.kind == EdgeKind::Calls)
                continue;
            const bool unused = neverRan(edge.to) && m_graph.nodes[edge.to].leaf;
            const bool whole = unused || (!bypassed[edge.from] && (!hidesBelow[edge.to] || !halfWatched[edge.from]));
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
        const ObservedNode& caller = m_observed.nodes[edge.from];
        const bool whole = caller.dispatchesCounted || (watched && (!hides || caller.outsideCallsWatched));
        return ifKnown(flow + (whole ? Count{} : unrecorded));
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
