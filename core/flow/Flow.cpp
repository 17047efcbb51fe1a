#include "core/flow/Flow.h"

#include <boost/pending/disjoint_sets.hpp>

#include <algorithm>
#include <limits>
#include <utility>

namespace arcscope::flow {
namespace {

__extension__ using Wide = __int128;

std::size_t countVertices(const Network& network)
{
    std::size_t count = 0;
    for (const Edge& edge : network)
        count = std::max({count, indexOf(edge.from) + 1, indexOf(edge.to) + 1});
    return count;
}

/// Walks the unknown edges depth first, ignoring their directions. An edge is a bridge when nothing below it has
/// another edge to above (Tarjan, 1974). All that the known edges bring into that part must then leave by the bridge.
class Solver {
public:
    Solver(const Network& network, EdgeCounts known)
        : m_network(network), m_solution{std::move(known)}, m_vertices(countVertices(network))
    {
        for (const EdgeId id : network.ids()) {
            const Edge& edge = network[id];
            if (const std::optional<std::uint64_t> count = m_solution.counts[id]) {
                m_vertices[edge.to].surplus += *count;
                m_vertices[edge.from].surplus -= *count;
            } else {
                addEnd(edge.from, id, edge.to);
                addEnd(edge.to, id, edge.from);
            }
        }
    }

    Solution solution() &&
    {
        for (const VertexId root : m_vertices.ids()) {
            if (m_vertices[root].order != 0)
                continue;
            walk(root);
            m_solution.consistent &= m_vertices[root].surplus == 0;
        }
        return std::move(m_solution);
    }

private:
    enum class EndId : std::uint32_t {};

    /// An unknown edge as seen from one of its vertices, whose ends form a list.
    struct End {
        EdgeId edge{};
        VertexId other{};
        std::optional<EndId> next;
    };

    struct Vertex {
        Wide surplus = 0; ///< known inflow less known outflow; once left, of all below it too
        std::optional<EndId> untried;
        std::optional<EdgeId> reachedBy;
        std::uint32_t order = 0;   ///< of its visit, from 1
        std::uint32_t highest = 0; ///< the lowest order that an edge from it or below it leads to
    };

    void addEnd(VertexId vertex, EdgeId edge, VertexId other)
    {
        m_vertices[vertex].untried = m_ends.add({edge, other, m_vertices[vertex].untried});
    }

    void enter(VertexId id, std::optional<EdgeId> by)
    {
        Vertex& vertex = m_vertices[id];
        vertex.order = vertex.highest = ++m_visits;
        vertex.reachedBy = by;
        m_path.push_back(id);
    }

    void walk(VertexId root)
    {
        for (enter(root, std::nullopt); !m_path.empty();) {
            Vertex& vertex = m_vertices[m_path.back()];
            if (!vertex.untried) {
                leave();
                continue;
            }
            const End end = m_ends[*vertex.untried];
            vertex.untried = end.next;
            if (m_vertices[end.other].order == 0)
                enter(end.other, end.edge);
            else if (end.edge != vertex.reachedBy)
                vertex.highest = std::min(vertex.highest, m_vertices[end.other].order);
        }
    }

    void leave()
    {
        const VertexId id = m_path.back();
        m_path.pop_back();
        if (m_path.empty())
            return;
        const Vertex& vertex = m_vertices[id];
        Vertex& parent = m_vertices[m_path.back()];
        parent.surplus += vertex.surplus;
        parent.highest = std::min(parent.highest, vertex.highest);
        if (vertex.highest <= parent.order)
            return;
        const Wide count = m_network[*vertex.reachedBy].from == id ? vertex.surplus : -vertex.surplus;
        const Wide fitted = std::clamp<Wide>(count, 0, std::numeric_limits<std::uint64_t>::max());
        m_solution.counts[*vertex.reachedBy] = static_cast<std::uint64_t>(fitted);
        m_solution.consistent &= fitted == count;
    }

    const Network& m_network;
    Solution m_solution;
    IdVector<VertexId, Vertex> m_vertices;
    IdVector<EndId, End> m_ends;
    std::vector<VertexId> m_path;
    std::uint32_t m_visits = 0;
};

} // namespace

Solution solve(const Network& network, EdgeCounts known)
{
    known.resize(network.size());
    return Solver(network, std::move(known)).solution();
}

/// Such an edge is the only unknown way between vertex 0 and the part beyond it, so it alone makes up for the leaks
/// there.
IdVector<EdgeId, Bound> boundsUnderLeaks(const Network& network, const EdgeCounts& known)
{
    IdVector<VertexId, std::vector<EdgeId>> unknown(1);
    for (const EdgeId edge : network.ids()) {
        for (const VertexId end : {network[edge].from, network[edge].to}) {
            unknown.resize(std::max(unknown.size(), indexOf(end) + 1));
            if (!known[edge])
                unknown[end].push_back(edge);
        }
    }
    IdVector<EdgeId, Bound> bounds(network.size());
    for (std::vector<VertexId> pending{VertexId{0}}; !pending.empty();) {
        const VertexId near = pending.back();
        pending.pop_back();
        for (const EdgeId edge : std::exchange(unknown[near], {})) {
            if (bounds[edge] != Bound::None)
                continue;
            const bool leadsAway = network[edge].from == near;
            bounds[edge] = leadsAway ? Bound::Lower : Bound::Upper;
            pending.push_back(leadsAway ? network[edge].to : network[edge].from);
        }
    }
    return bounds;
}

IdVector<EdgeId, bool> heaviestTree(const Network& network, const IdVector<EdgeId, std::uint64_t>& weights)
{
    std::vector<EdgeId> byWeight(network.size());
    std::ranges::copy(network.ids(), byWeight.begin());
    std::ranges::stable_sort(byWeight, std::greater(), [&](EdgeId id) { return weights[id]; });

    boost::disjoint_sets_with_storage<> parts(countVertices(network));
    IdVector<EdgeId, bool> inTree(network.size());
    for (const EdgeId id : byWeight) {
        const std::size_t from = parts.find_set(indexOf(network[id].from));
        const std::size_t to = parts.find_set(indexOf(network[id].to));
        if (from != to) {
            parts.link(from, to);
            inTree[id] = true;
        }
    }
    return inTree;
}

} // namespace arcscope::flow
