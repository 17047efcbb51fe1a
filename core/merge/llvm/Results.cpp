#include "core/merge/llvm/CallNetwork.h"

namespace arcscope::derivation {

Observations CallNetwork::observations() const
{
    Observations seen;
    seen.nodes.resize(m_graph.nodes.size());
    IdVector<NodeId, bool> unresolved(m_graph.nodes.size());
    FlowCollector flows(m_context);
    for (const BodyId body : m_states.ids()) {
        const BodyState& state = m_states[body];
        observeCalls(seen, body, unresolved);
        ObservedNode& node = seen.nodes[state.node];
        node.dispatchesCounted = true;
        // A variant or a thunk that hands on is counted by the one that it hands on to.
        if (std::ranges::none_of(sitesOf(body), [&](SiteId site) { return m_sites[site].handsOn; }))
            node.entries = node.entries.value_or(Count{}) + state.entries.value_or(unrecorded);
        if (given(body).map && (!given(body).counters.empty() || !given(body).jumps.empty()))
            flows.add(given(body).module, given(body).map->chart, state.chart);
    }
    for (const NodeId node : seen.nodes.ids())
        seen.nodes[node].callsWatched = seen.nodes[node].outsideCallsWatched =
            seen.nodes[node].dispatchesCounted && !unresolved[node];
    seen.controlFlow = std::move(flows).finish();
    return seen;
}

void CallNetwork::observeCalls(Observations& seen, BodyId body, IdVector<NodeId, bool>& unresolved) const
{
    const ModuleId module = given(body).module;
    std::size_t dispatches = 0;
    for (const SiteId id : sitesOf(body)) {
        const Site& site = m_sites[id];
        const NodeId from = m_context.nodeOf(module, site.step.caller);
        const auto at = m_context.positionOf(module, site.step.location);
        if (site.shadow || site.handsOn)
            continue;
        if (site.step.callee)
            seen.arcs.push_back({from, m_context.nodeOf(module, *site.step.callee),
                                 site.pooled.value_or(m_calls[id].count.value_or(unrecorded)), Route::Direct,
                                 site.pooled ? std::nullopt : at});
        else if (!observeDispatch(seen, id, dispatches++, from, at))
            unresolved[from] = true;
    }
}

/// Returns whether the targets account for every call.
bool CallNetwork::observeDispatch(Observations& seen, SiteId id, std::size_t number, NodeId from,
                                  std::optional<Position> at) const
{
    const MeasuredBody& body = given(m_sites[id].body);
    const std::optional<Count> count = m_calls[id].count;
    Count recorded;
    Count named;
    const bool hasTargets = number < body.targets.size();
    for (std::size_t i = 0; hasTargets && i < body.targets[number].size(); ++i)
        recorded = recorded + Count{body.targets[number][i].second};
    // A site drops targets when it has too many, and then its counts no longer add up.
    const bool whole = isExact(count) && count->value == recorded.value;
    for (std::size_t i = 0; hasTargets && i < body.targets[number].size(); ++i) {
        if (const auto& [to, calls] = body.targets[number][i]; to) {
            seen.arcs.push_back({from, *to, {calls, whole ? body.basis : Basis::Estimated}, Route::Dispatched, at});
            named = named + Count{calls};
        }
    }
    const Count all = count.value_or(recorded + unrecorded);
    seen.strayCalls.push_back({from, at, {all.value - std::min(all.value, named.value), all.basis}});
    return whole;
}

} // namespace arcscope::derivation
