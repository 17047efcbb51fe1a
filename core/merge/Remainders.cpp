#include "core/merge/Remainders.h"

#include "core/graph/ControlFlow.h"
#include "core/merge/Routes.h"

#include <algorithm>

namespace arcscope {

void explainRemainders(Observations& seen, const Graph& graph)
{
    seen.nodes.resize(graph.nodes.size());
    IdVector<NodeId, Count> explained(graph.nodes.size(), Count{0, Basis::Derived});
    for (const ObservedArc& arc : seen.arcs)
        explained[arc.to] = explained[arc.to] + arc.count;
    Routes routes(graph);
    for (const NodeId node : graph.nodes.ids()) {
        const std::optional<Count> entries = seen.nodes[node].entries;
        if (!entries || entries->value <= explained[node].value)
            continue;
        const Count rest{entries->value - explained[node].value, std::max(entries->basis, explained[node].basis)};
        HashSet<NodeId> callers;
        bool calledBack = false;
        for (const Routes::Step& step : routes.slotsAbove(node)) {
            for (const EdgeId id : graph.edgesTo(step.slot)) {
                const Edge& edge = graph.edges[id];
                const ObservedNode& caller = seen.nodes[edge.from];
                calledBack |= edge.kind == EdgeKind::Calls && edge.dispatch == Dispatch::Callback;
                if (callers.size() < 2 && edge.dispatched() && !caller.callsWatched &&
                    routes.mayEnter(edge.from, node) && !isExactlyZero(caller.entries))
                    callers.insert(edge.from);
            }
        }
        if (callers.empty() && (seen.nodes[node].watched || explained[node].basis != Basis::Estimated))
            seen.arcs.push_back({std::nullopt, node, rest});
        else if (callers.size() == 1 && !calledBack && explained[node].basis != Basis::Estimated)
            seen.arcs.push_back({*callers.begin(), node, {rest.value, Basis::Estimated}, Route::Counted});
    }
}

void doubtEveryCount(Observations& seen)
{
    const auto doubt = [](std::optional<Count>& count) {
        count = count && count->value > 0 ? std::optional(*count + unrecorded) : std::nullopt;
    };
    for (ObservedArc& arc : seen.arcs) {
        if (arc.count.basis == Basis::Measured || arc.from)
            arc.count.basis = Basis::Estimated;
    }
    for (StrayCall& call : seen.strayCalls)
        call.count.basis = Basis::Estimated;
    for (ObservedNode& node : seen.nodes) {
        node.watched = false;
        doubt(node.entries);
    }
    if (!seen.controlFlow)
        return;
    ControlFlow flows = *seen.controlFlow;
    for (auto& [node, flow] : flows.functions)
        addFlow(flow, nullptr);
    seen.controlFlow = std::make_shared<ControlFlow>(std::move(flows));
}

bool startedThreads(const Observations& seen, const Graph& graph)
{
    return std::ranges::any_of(seen.arcs, [&](const ObservedArc& arc) {
        const auto& symbols = graph.nodes[arc.to].symbols;
        return !isExactlyZero(arc.count) && std::ranges::find_first_of(symbols, threadStarters) != symbols.end();
    });
}

} // namespace arcscope
