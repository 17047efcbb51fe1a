#include "core/graph/InclusiveTime.h"

#include "core/support/Components.h"

#include <algorithm>

namespace arcscope {
namespace {

/// A function outside every cycle is a cycle of one.
struct Cycles {
    std::vector<NodeId> order;     ///< callees before their callers, and the members of a cycle together
    IdVector<NodeId, NodeId> head; ///< the first in that order
};

Cycles findCycles(const Counts& counts)
{
    std::vector<Arrow> arrows;
    for (const Arc& arc : counts.arcs) {
        if (arc.from)
            arrows.emplace_back(indexOf(*arc.from), indexOf(arc.to));
    }
    const std::vector<std::uint32_t> components = strongComponents(counts.nodes.size(), arrows);
    const auto componentOf = [&](NodeId node) { return components[indexOf(node)]; };

    Cycles cycles{{counts.nodes.ids().begin(), counts.nodes.ids().end()}, IdVector<NodeId, NodeId>(components.size())};
    std::ranges::stable_sort(cycles.order, {}, componentOf);
    for (const NodeId node : cycles.order)
        cycles.head[node] = *std::ranges::lower_bound(cycles.order, componentOf(node), {}, componentOf);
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
