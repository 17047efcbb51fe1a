// The neighbourhood grows from the roots, always by the most promising call out of what it holds, until the page is
// full. A call promises more the larger its share of the roots' work, the nearer it is, and the fewer of its siblings
// rank above it. So it follows the main line deep and shows a few branches at each step. A caller's share is its part
// of the calls that arrive.

#include "core/select/Neighbourhood.h"

#include "core/select/Reach.h"
#include "core/select/Work.h"

#include <algorithm>
#include <cmath>
#include <queue>

namespace arcscope::selection {
namespace {

// The page's room, in rows. A block's header, footer and margin take as much as `blockCost` rows.
constexpr std::size_t pageRoom = 74;
constexpr std::size_t blockCost = 3;
constexpr std::size_t mostRowsInBlock = 7;
constexpr std::size_t mostStartingPoints = 3;
constexpr unsigned farthestCaller = 3;

constexpr double leastCallerShare = 0.002; // beyond the direct callers
constexpr double calleeDecay = 0.95;
constexpr double callerDecay = 0.45;
constexpr double siblingDecay = 0.8;
constexpr double backwardDecay = 0.4; // a call back into an earlier block tangles the drawing
constexpr double chaffDecay = 0.25;
constexpr double chaffShare = 0.02;        // of the work; with more, no function is chaff
constexpr double leastChaffPromise = 0.06; // once the page is half full
constexpr double focusBonus = 2;           // what touches a function that the user chose comes before all else
constexpr double openingBonus = 0.12;      // what `main` calls matters even if it does little

struct Candidate {
    double promise = 0;
    double share = 1;
    unsigned distance = 0;
    Direction direction = Direction::Callees;
    std::vector<NodeId> path; ///< the function, then the slots back to where it was found
    bool entered = true;
    bool chaff = false;

    bool operator<(const Candidate& other) const
    {
        return std::tie(promise, other.path, other.direction) < std::tie(other.promise, path, direction);
    }
};

class Growth {
public:
    Growth(const Walk& walk, const Blocks& blocks, std::span<const NodeId> roots)
        : m_walk(walk), m_blocks(blocks), m_work(walk, roots), m_shown(walk.graph)
    {
        for (const NodeId root : roots) {
            m_total += m_work.of(root);
            show(root, Direction::Callees);
        }
        for (const NodeId root : roots) {
            offerAround({.path = {root}});
            if (!walk.options.roots.empty() && !walk.options.callers)
                offerAround({.direction = Direction::Callers, .path = {root}});
        }
    }

    NodeList finish(std::span<const NodeId> roots, std::span<const NodeId> givenCallers)
    {
        while (!m_candidates.empty() && m_used < pageRoom) {
            const Candidate best = m_candidates.top();
            m_candidates.pop();
            if (!fits(best))
                continue;
            for (std::size_t index = best.path.size(); index-- > 0;)
                show(best.path[index], best.direction);
            if (best.entered && m_walk.standingOf(best.path.front()) == Standing::Followed)
                offerAround(best);
        }

        m_callers.insert(m_callers.end(), givenCallers.begin(), givenCallers.end());
        NodeList ordered(m_walk.graph);
        std::ranges::reverse(m_callers);
        // The roots' blocks come after those of their callers, though they may hold callers too.
        for (const NodeId node : m_callers) {
            const auto isBeside = [&](NodeId root) { return m_blocks.blockOf[root] == m_blocks.blockOf[node]; };
            if (std::ranges::none_of(roots, isBeside))
                ordered.add(node);
        }
        for (const NodeId node : m_callers)
            ordered.add(node);
        for (const NodeId node : m_shown.nodes())
            ordered.add(node);
        return ordered;
    }

private:
    std::size_t costOfNewBlock() const { return m_walk.options.grouping == Grouping::None ? 1 : blockCost; }

    bool fits(const Candidate& candidate)
    {
        if (candidate.chaff && candidate.promise < leastChaffPromise && m_used > pageRoom / 2)
            return false;
        std::size_t cost = 0;
        for (const NodeId node : candidate.path) {
            if (m_shown.contains(node))
                continue;
            const std::size_t rows = m_rows[m_blocks.blockOf[node]];
            if (rows >= mostRowsInBlock * (candidate.distance == 1 ? 2 : 1))
                return false;
            cost += 1 + (rows == 0 ? costOfNewBlock() : 0);
        }
        return m_used + cost <= pageRoom;
    }

    /// Edges take room too, beyond the one that leads to a function.
    std::size_t costOfEdges(NodeId node) const
    {
        const Graph& graph = m_walk.graph;
        const auto isShown = [&](EdgeId id) {
            return m_shown.contains(graph.edges[id].from) && m_shown.contains(graph.edges[id].to);
        };
        const auto edges =
            std::ranges::count_if(graph.edgesFrom(node), isShown) + std::ranges::count_if(graph.edgesTo(node), isShown);
        return static_cast<std::size_t>(edges / 2);
    }

    /// A constructor or the like, or a function that calls nothing drawn, unless much of the work is in it.
    bool isChaff(NodeId node, double share) const
    {
        const Graph& graph = m_walk.graph;
        const auto leadsOn = [&](EdgeId edge) { return m_walk.isDrawn(graph.edges[edge].to); };
        return share < chaffShare && (isLifecycle(graph, node) || std::ranges::none_of(graph.edgesFrom(node), leadsOn));
    }

    bool leadsBack(NodeId from, NodeId to) const
    {
        const auto place = m_places.find(m_blocks.blockOf[to]);
        return place != m_places.end() && place->second < m_places.at(m_blocks.blockOf[from]);
    }

    void show(NodeId node, Direction direction)
    {
        if (!m_shown.add(node))
            return;
        const bool opensBlock = m_places.try_emplace(m_blocks.blockOf[node], m_places.size()).second;
        ++m_rows[m_blocks.blockOf[node]];
        m_used += 1 + (opensBlock ? costOfNewBlock() : 0) + costOfEdges(node);
        if (direction == Direction::Callers)
            m_callers.push_back(node);
    }

    void offerAround(const Candidate& from)
    {
        const Direction direction = from.direction;
        if (direction == Direction::Callers && from.distance == farthestCaller)
            return;
        if (!m_offered.insert({from.path.front(), direction}).second)
            return;
        const std::vector<Hop> hops = drawnHops(m_walk, from.path.front(), direction, from.distance == 0);
        double arriving = 0;
        for (const Hop& hop : hops)
            arriving += hop.via ? 0 : hop.weight;

        std::vector<std::pair<double, std::uint32_t>> ranked;
        for (std::uint32_t index = 0; index < hops.size(); ++index) {
            const Hop& hop = hops[index];
            const double share =
                direction == Direction::Callees ? m_work.behind(hop) / m_total : from.share * hop.weight / arriving;
            if (direction == Direction::Callees || from.distance == 0 || share >= leastCallerShare)
                ranked.emplace_back(std::min(share, from.share), index);
        }
        std::ranges::sort(ranked, {}, [](const auto& entry) { return std::pair(-entry.first, entry.second); });
        ranked.resize(std::min(ranked.size(), pageRoom));

        const double bonus = from.distance > 0 ? 0 : m_walk.options.roots.empty() ? openingBonus : focusBonus;
        const double decay = std::pow(direction == Direction::Callees ? calleeDecay : callerDecay, from.distance);
        double rankFactor = 1;
        for (const auto& [share, index] : ranked) {
            // The factor spares most of the bonus, so that the callers and callees of a focus take turns.
            const double tidiness = leadsBack(from.path.front(), hops[index].node) ? backwardDecay : 1;
            const bool chaff = direction == Direction::Callees && isChaff(hops[index].node, share);
            const double promise = (std::sqrt(share) * decay * tidiness * rankFactor + bonus * (1 + rankFactor) / 2) *
                                   (chaff ? chaffDecay : 1);
            Candidate candidate{promise, share, from.distance + 1, direction, wayTo(hops, index), hops[index].entered,
                                chaff};
            if (!m_shown.contains(candidate.path.front()))
                rankFactor *= siblingDecay;
            m_candidates.push(std::move(candidate));
        }
    }

    const Walk& m_walk;
    const Blocks& m_blocks;
    Work m_work;
    double m_total = 0;
    NodeList m_shown;
    std::vector<NodeId> m_callers;
    HashMap<BlockId, std::size_t> m_rows;
    HashMap<BlockId, std::size_t> m_places; ///< in the order of showing
    std::size_t m_used = 0;
    HashSet<std::pair<NodeId, Direction>> m_offered;
    std::priority_queue<Candidate> m_candidates;
};

} // namespace

std::vector<NodeId> startingPoints(const Walk& walk)
{
    if (std::vector<NodeId> mains = mainFunctions(walk); !mains.empty())
        return mains;
    std::vector<NodeId> starts = uncalledFunctions(walk);
    const Work work(walk, starts);
    std::ranges::sort(starts, {}, [&](NodeId node) { return std::pair(-work.of(node), node); });
    // A small library is shown whole.
    if (starts.size() > pageRoom / (blockCost + 1))
        starts.resize(mostStartingPoints);
    return starts;
}

NodeList neighbourhood(const Walk& walk, const Blocks& blocks, std::span<const NodeId> roots)
{
    const NodeList callers = reach(walk, roots, Direction::Callers, walk.options.callers.value_or(0));
    return Growth(walk, blocks, roots).finish(roots, std::span(callers.nodes()).subspan(roots.size()));
}

} // namespace arcscope::selection
