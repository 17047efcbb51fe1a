#include "core/select/Reach.h"

#include <algorithm>
#include <array>

namespace arcscope::selection {
namespace {

NodeList everythingAllowed(const Walk& walk, Order order)
{
    NodeList all =
        order == Order::ByCalls ? reach(walk, mainFunctions(walk), Direction::Callees, {}) : NodeList(walk.graph);
    std::vector<NodeId> followed;
    for (const NodeId node : walk.graph.nodes.ids()) {
        if (walk.standingOf(node) == Standing::Followed)
            followed.push_back(node);
    }
    // Only include prefixes make a boundary, which is drawn where it is called.
    if (!walk.options.include.empty())
        followed = reach(walk, followed, Direction::Callees, 1).release();
    for (const NodeId node : followed)
        all.add(node);
    return all;
}

} // namespace

Search search(const Walk& walk, std::span<const NodeId> roots, Direction direction, std::optional<unsigned> depth)
{
    NodeList drawn(walk.graph);
    IdVector<NodeId, std::optional<Arrival>> arrivals(walk.graph.nodes.size());
    HashSet<NodeId> opened;
    std::vector<NodeId> level;
    for (const NodeId root : roots) {
        drawn.add(root);
        if (!std::exchange(arrivals[root], Arrival{root}))
            level.push_back(root);
    }
    const std::size_t rootCount = level.size();
    for (unsigned distance = 0; !level.empty() && distance != depth; ++distance) {
        std::vector<NodeId> next;
        for (std::size_t index = 0; index < level.size(); ++index) {
            for (const Hop& hop : walk.hops(level[index], direction, distance == 0 && index < rootCount, &opened)) {
                if (walk.isDrawn(hop.node))
                    drawn.add(hop.node);
                if (!hop.entered || arrivals[hop.node])
                    continue;
                arrivals[hop.node] = {level[index], distance + 1};
                if (walk.isHidden(hop.node))
                    level.push_back(hop.node);
                else if (walk.standingOf(hop.node) == Standing::Followed)
                    next.push_back(hop.node);
            }
        }
        level = std::move(next);
    }
    return {std::move(drawn), std::move(arrivals)};
}

NodeList reach(const Walk& walk, std::span<const NodeId> roots, Direction direction, std::optional<unsigned> depth)
{
    return search(walk, roots, direction, depth).drawn;
}

std::vector<NodeId> mainFunctions(const Walk& walk)
{
    std::vector<NodeId> found;
    for (const NodeId id : walk.graph.nodes.ids()) {
        if (isMain(walk.graph.nodes[id]) && walk.standingOf(id) == Standing::Followed)
            found.push_back(id);
    }
    return found;
}

std::vector<NodeId> uncalledFunctions(const Walk& walk)
{
    std::vector<NodeId> followed;
    std::vector<NodeId> uncalled;
    for (const NodeId node : walk.graph.nodes.ids()) {
        if (walk.standingOf(node) != Standing::Followed)
            continue;
        followed.push_back(node);
        const bool called = std::ranges::any_of(walk.graph.edgesTo(node), [&](EdgeId edge) {
            const NodeId caller = walk.graph.edges[edge].from;
            return caller != node && walk.standingOf(caller) != Standing::Boundary;
        });
        if (!called)
            uncalled.push_back(node);
    }
    return uncalled.empty() ? followed : uncalled;
}

NodeList everythingAskedFor(const Walk& walk, std::span<const NodeId> roots, Order order)
{
    const ViewOptions& options = walk.options;
    if (options.roots.empty() && !options.depth && !options.callers && !options.pathTo)
        return everythingAllowed(walk, order);

    NodeList result(walk.graph);
    std::vector<NodeId> callers = reach(walk, roots, Direction::Callers, options.callers.value_or(0)).release();
    if (options.callers.value_or(0) > 0) {
        for (; !callers.empty(); callers.pop_back())
            result.add(callers.back());
    }
    const NodeList callees = reach(walk, roots, Direction::Callees, options.depth);
    const NodeList leading =
        options.pathTo ? reach(walk, std::array{*options.pathTo}, Direction::Callers, {}) : callees;
    for (const NodeId node : callees.nodes()) {
        if (leading.contains(node))
            result.add(node);
    }
    // With no way between them, the two ends are shown apart.
    for (const NodeId root : options.roots)
        result.add(root);
    if (options.pathTo)
        result.add(*options.pathTo);
    return result;
}

} // namespace arcscope::selection
