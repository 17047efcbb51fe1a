#include "core/select/Paths.h"

#include "core/select/Reach.h"
#include "core/select/Work.h"

#include <algorithm>
#include <array>
#include <ranges>

namespace arcscope::selection {
namespace {

constexpr std::size_t readableRows = 28;
constexpr unsigned longestDetour = 3;
constexpr std::size_t mostDetoursTried = 500;
constexpr double leastHotShare = 0.05;

/// Adds the slots that a hop passes, then its end.
void addHop(NodeList& shown, const Walk& walk, std::span<const Hop> hops, std::size_t index)
{
    for (const NodeId node : wayTo(hops, index) | std::views::reverse) {
        if (walk.isDrawn(node))
            shown.add(node);
    }
}

void addChain(NodeList& shown, const Walk& walk, std::span<const NodeId> chain, bool fromRoot)
{
    if (walk.isDrawn(chain.front()))
        shown.add(chain.front());
    for (std::size_t at = 1; at < chain.size(); ++at) {
        const std::vector<Hop> hops = walk.hops(chain[at - 1], Direction::Callees, fromRoot && at == 1);
        const auto hop = std::ranges::find_if(hops, [&](const Hop& next) { return next.node == chain[at]; });
        if (hop != hops.end())
            addHop(shown, walk, hops, hop - hops.begin());
    }
}

/// The function, and those by way of which the search came to it.
std::vector<NodeId> trailOf(const Search& search, NodeId node)
{
    std::vector<NodeId> trail{node};
    while (search.arrivals[trail.back()]->from != trail.back())
        trail.push_back(search.arrivals[trail.back()]->from);
    return trail;
}

NodeList pathsIn(const Walk& walk, std::span<const NodeId> roots, NodeId goal)
{
    NodeList shown(walk.graph);
    const Search down = search(walk, roots, Direction::Callees, {});
    if (!down.arrivals[goal])
        return shown;
    const auto chainTo = [&](NodeId node) {
        std::vector<NodeId> chain = trailOf(down, node);
        std::ranges::reverse(chain);
        return chain;
    };
    addChain(shown, walk, chainTo(goal), true);

    const unsigned shortest = down.arrivals[goal]->distance;
    const Search up = search(walk, std::array{goal}, Direction::Callers, shortest + longestDetour);
    std::vector<std::tuple<unsigned, double, NodeId>> detours;
    for (const NodeId node : up.drawn.nodes()) {
        if (!down.arrivals[node] || !up.arrivals[node] || shown.contains(node))
            continue;
        if (const unsigned length = down.arrivals[node]->distance + up.arrivals[node]->distance;
            length <= shortest + longestDetour)
            detours.emplace_back(length, -walk.weightOf(node), node);
    }
    std::ranges::sort(detours);
    detours.resize(std::min(detours.size(), mostDetoursTried));
    for (const auto& [length, rarity, node] : detours) {
        if (shown.nodes().size() >= readableRows)
            break;
        std::vector<NodeId> chain = chainTo(node);
        const std::vector<NodeId> rest = trailOf(up, node);
        chain.insert(chain.end(), rest.begin() + 1, rest.end());
        // One that meets itself is a loop beside a way, and no other way.
        if (HashSet<NodeId>(chain.begin(), chain.end()).size() == chain.size())
            addChain(shown, walk, chain, true);
    }
    return shown;
}

/// Goes on by the hop that `worth` rates highest, while that is above 0. Returns what it passed, without `start`.
template <class Worth> std::vector<NodeId> climb(const Walk& walk, NodeId start, Direction direction, Worth worth)
{
    std::vector<NodeId> passed;
    HashSet<NodeId> seen{start};
    for (NodeId at = start; walk.standingOf(at) == Standing::Followed;) {
        const std::vector<Hop> hops = drawnHops(walk, at, direction, at == start);
        std::pair<double, std::size_t> best(0, hops.size());
        for (std::size_t index = 0; index < hops.size(); ++index) {
            const Hop& hop = hops[index];
            const bool possible = hop.entered && !walk.graph.nodes[hop.node].abstract && !seen.contains(hop.node);
            if (possible && hop.weight > neverWeight && worth(at, hop) > best.first)
                best = {worth(at, hop), index};
        }
        if (best.second == hops.size())
            break;
        std::ranges::reverse_copy(wayTo(hops, best.second), std::back_inserter(passed));
        at = passed.back();
        seen.insert(at);
    }
    return passed;
}

} // namespace

NodeList shortestPaths(const Walk& walk, std::span<const NodeId> roots, NodeId goal)
{
    if (!walk.counts.empty()) {
        if (NodeList ran = pathsIn(walk.alongCallsThatRan(), roots, goal); ran.contains(goal))
            return ran;
    }
    return pathsIn(walk, roots, goal);
}

NodeList hottestPath(const Walk& walk, std::span<const NodeId> roots)
{
    const Work work(walk, roots);
    NodeList shown(walk.graph);
    for (const NodeId root : roots) {
        std::vector<NodeId> path;
        if (!walk.options.roots.empty())
            path = climb(walk, root, Direction::Callers, [](NodeId, const Hop& hop) { return hop.weight; });
        std::ranges::reverse(path);
        path.push_back(root);
        const auto worth = [&](NodeId at, const Hop& hop) {
            return work.behind(hop) >= leastHotShare * work.of(at) ? work.behind(hop) : 0;
        };
        std::ranges::copy(climb(walk, root, Direction::Callees, worth), std::back_inserter(path));
        for (const NodeId node : path)
            shown.add(node);
    }
    return shown;
}

NodeList withSlotsBetween(const Walk& walk, const std::set<NodeId>& functions)
{
    NodeList shown(walk.graph);
    for (const NodeId node : functions) {
        if (walk.isHidden(node))
            continue;
        shown.add(node);
        const std::vector<Hop> hops = walk.hops(node, Direction::Callees, true);
        for (std::size_t index = 0; index < hops.size(); ++index) {
            if (hops[index].entered && functions.contains(hops[index].node))
                addHop(shown, walk, hops, index);
        }
    }
    return shown;
}

} // namespace arcscope::selection
