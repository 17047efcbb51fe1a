#include "core/graph/InclusiveTime.h"

#include <algorithm>

namespace arcscope {
namespace {

/// A function outside every cycle is a cycle of one.
struct Cycles {
    std::vector<NodeId> order; ///< callees before their callers, and the members of a cycle together
    IdVector<NodeId, NodeId> head;
};

/// Tarjan's strongly connected components, over the arcs.
Cycles findCycles(const Counts& counts)
{
    constexpr std::uint32_t unvisited = 0;
    constexpr std::uint32_t finished = UINT32_MAX;
    struct Frame {
        NodeId node{};
        std::uint32_t number = 0;
        std::span<const Arc> arcs;
    };

    Cycles cycles{{}, IdVector<NodeId, NodeId>(counts.nodes.size())};
    IdVector<NodeId, std::uint32_t> lowest(counts.nodes.size(), unvisited);
    std::vector<NodeId> open;
    std::vector<Frame> path;
    std::uint32_t visited = 0;
    const auto enter = [&](NodeId node) {
        lowest[node] = ++visited;
        open.push_back(node);
        path.push_back({node, visited, counts.arcsFrom(node)});
    };
    for (const NodeId root : counts.nodes.ids()) {
        if (lowest[root] == unvisited)
            enter(root);
        while (!path.empty()) {
            Frame& frame = path.back();
            if (frame.arcs.empty()) {
                while (lowest[frame.node] == frame.number) {
                    cycles.order.push_back(open.back());
                    cycles.head[open.back()] = frame.node;
                    lowest[open.back()] = finished;
                    open.pop_back();
                }
                path.pop_back();
            } else if (const NodeId callee = frame.arcs.front().to; lowest[callee] == unvisited) {
                enter(callee);
            } else {
                lowest[frame.node] = std::min(lowest[frame.node], lowest[callee]);
                frame.arcs = frame.arcs.subspan(1);
            }
        }
    }
    return cycles;
}

} // namespace

IdVector<NodeId, std::optional<Time>> estimateInclusiveTimes(const Counts& counts)
{
    const Cycles cycles = findCycles(counts);
    const auto entersCycle = [&](const Arc& arc) { return !arc.from || cycles.head[*arc.from] != cycles.head[arc.to]; };
    const auto weight = [](const Arc& arc) {
        constexpr double negligible = 1e-9;
        return std::max(static_cast<double>(arc.count.value), negligible);
    };

    const std::size_t size = counts.nodes.size();
    IdVector<NodeId, double> callsToNode(size);
    IdVector<NodeId, double> callsToCycle(size);
    for (const Arc& arc : counts.arcs) {
        if (entersCycle(arc)) {
            callsToNode[arc.to] += weight(arc);
            callsToCycle[cycles.head[arc.to]] += weight(arc);
        }
    }

    IdVector<NodeId, double> own(size);
    IdVector<NodeId, double> pool(size);
    const auto shareOf = [&](NodeId node, double calls) {
        return calls > 0 ? pool[cycles.head[node]] * calls / callsToCycle[cycles.head[node]] : 0;
    };
    for (const NodeId node : cycles.order) {
        own[node] = counts.selfTime(node).value_or(Time{}).amount;
        for (const Arc& arc : counts.arcsFrom(node)) {
            if (entersCycle(arc))
                own[node] += shareOf(arc.to, weight(arc));
        }
        pool[cycles.head[node]] += own[node];
    }

    IdVector<NodeId, std::optional<Time>> times(size);
    for (const NodeId node : times.ids()) {
        if (counts.selfTime(node) || own[node] > 0)
            times[node] = Time{std::max(own[node], shareOf(node, callsToNode[node])), Basis::Estimated};
    }
    return times;
}

} // namespace arcscope
