#include "core/select/Work.h"

#include <algorithm>

namespace arcscope::selection {

Work::Work(const Graph& graph, const Counts& counts, std::span<const NodeId> roots)
    : m_graph(graph), m_counts(counts), m_nodes(graph.nodes.size())
{
    const auto ran = [&](EdgeId edge) { return !counts.empty() && mayHaveRun(counts, edge); };
    m_ran = std::ranges::any_of(roots, [&](NodeId root) { return std::ranges::any_of(graph.edgesFrom(root), ran); });

    const std::vector<NodeId> order = m_ran ? postorder(roots) : farthestFirst(roots);
    for (std::uint32_t place = 0; place < order.size(); ++place)
        m_nodes[order[place]].finish = place + 1;
    for (const EdgeId id : graph.edges.ids()) {
        const Edge& edge = graph.edges[id];
        const Tally& caller = m_nodes[edge.from];
        if (isTaken(id) && (caller.seen ? caller.finish > m_nodes[edge.to].finish : m_ran))
            m_nodes[edge.to].entries += weight(id);
    }
    for (const NodeId node : order) {
        Tally& tally = m_nodes[node];
        tally.work = ownWork(node);
        for (const EdgeId id : graph.edgesFrom(node)) {
            if (const Tally& callee = m_nodes[graph.edges[id].to]; isTaken(id) && callee.finish < tally.finish)
                tally.work += callee.work * weight(id) / callee.entries;
        }
    }
}

double Work::behind(const Hop& hop) const
{
    const Tally& callee = m_nodes[hop.node];
    if (callee.entries == 0 || !callee.seen)
        return hop.weight;
    return callee.work * std::min(1.0, (m_ran ? hop.weight : 1) / callee.entries);
}

bool Work::isTaken(EdgeId edge) const
{
    return !m_ran || mayHaveRun(m_counts, edge);
}

double Work::weight(EdgeId edge) const
{
    return m_ran ? weightOf(m_counts.of(edge)) : 1;
}

double Work::ownWork(NodeId id) const
{
    // What is not the program's own says less about it, and an abstract slot does nothing.
    constexpr double foreignShare = 0.05;
    const Node& node = m_graph.nodes[id];
    const double work = m_ran && !node.abstract ? weightOf(m_counts.of(id)) : 1;
    return node.library || node.native ? work * foreignShare : work;
}

std::vector<NodeId> Work::postorder(std::span<const NodeId> roots)
{
    std::vector<NodeId> order;
    std::vector<std::pair<NodeId, std::span<const EdgeId>>> stack;
    const auto enter = [&](NodeId node) {
        if (!std::exchange(m_nodes[node].seen, true))
            stack.emplace_back(node, m_graph.edgesFrom(node));
    };
    for (const NodeId root : roots) {
        for (enter(root); !stack.empty();) {
            auto& [node, edges] = stack.back();
            if (edges.empty()) {
                order.push_back(node);

                stack.pop_back();
                continue;
            }
            const EdgeId edge = edges.front();
            edges = edges.subspan(1);
            if (isTaken(edge))
                enter(m_graph.edges[edge].to);
        }
    }
    return order;
}

std::vector<NodeId> Work::farthestFirst(std::span<const NodeId> roots)
{
    std::vector<NodeId> order(roots.begin(), roots.end());
    for (const NodeId root : roots)
        m_nodes[root].seen = true;
    for (std::size_t next = 0; next < order.size(); ++next) {
        for (const EdgeId id : m_graph.edgesFrom(order[next])) {
            if (const NodeId callee = m_graph.edges[id].to; !std::exchange(m_nodes[callee].seen, true))
                order.push_back(callee);
        }
    }
    std::ranges::reverse(order);
    return order;
}

} // namespace arcscope::selection
