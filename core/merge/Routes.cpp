#include "core/merge/Routes.h"

#include <algorithm>

namespace arcscope {

Routes::Routes(const Graph& graph) : m_graph(graph) {}

std::span<const Routes::Step> Routes::slotsAbove(NodeId callee)
{
    std::vector<Step>& steps = m_slots[callee];
    if (!steps.empty())
        return steps;
    steps.push_back({callee});
    for (std::size_t next = 0; next < steps.size(); ++next) {
        for (const EdgeId id : m_graph.edgesTo(steps[next].slot)) {
            const Edge& edge = m_graph.edges[id];
            if (edge.kind != EdgeKind::Calls && std::ranges::find(steps, edge.from, &Step::slot) == steps.end())
                steps.push_back({edge.from, id, next});
        }
    }
    return steps;
}

std::vector<EdgeId> Routes::callsInto(NodeId caller, NodeId callee)
{
    std::vector<EdgeId> calls;
    const auto destination = [this](EdgeId id) { return m_graph.edges[id].to; };
    for (const Step& step : slotsAbove(callee)) {
        for (const EdgeId id : std::ranges::equal_range(m_graph.edgesFrom(caller), step.slot, {}, destination)) {
            const Edge& edge = m_graph.edges[id];
            if (edge.kind == EdgeKind::Calls && (edge.targets ? std::ranges::binary_search(*edge.targets, callee)
                                                              : edge.dispatched() || edge.to == callee))
                calls.push_back(id);
        }
    }
    return calls;
}

std::vector<EdgeId> Routes::chain(NodeId slot, NodeId callee)
{
    const std::span<const Step> steps = slotsAbove(callee);
    std::vector<EdgeId> edges;
    for (std::size_t at = std::ranges::find(steps, slot, &Step::slot) - steps.begin(); at != 0; at = steps[at].below)
        edges.push_back(steps[at].down);
    return edges;
}

} // namespace arcscope
