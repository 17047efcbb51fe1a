#include "core/select/Work.h"

#include <algorithm>

namespace arcscope::selection {

namespace {

double callsPerTime(const Counts& counts)
{
    double calls = 0;
    double time = 0;
    for (const NodeId node : counts.selfTimes.ids()) {
        calls += static_cast<double>(counts.of(node).value_or(Count{}).value);
        time += counts.selfTime(node).value_or(Time{}).amount;
    }
    return time > 0 ? std::max(1.0, calls) / time : 0;
}

} // namespace

Work::Work(const Walk& walk, std::span<const NodeId> roots)
    : m_walk(walk), m_graph(walk.graph), m_callsPerTime(walk.options.baseline ? 0 : callsPerTime(walk.counts)),
      m_nodes(walk.graph.nodes.size())
{
    const Graph& graph = walk.graph;
    const auto ran = [&](EdgeId edge) { return !walk.counts.empty() && walk.mayHaveRun(edge); };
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
    return !m_ran || m_walk.mayHaveRun(edge);
}

double Work::weight(EdgeId edge) const
{
    return m_ran ? m_walk.weightOf(edge) : 1;
}

double Work::ownWork(NodeId id) const
{
    // What is not the program's own says less about it, and an abstract slot does nothing.
    constexpr double foreignShare = 0.05;
    // Sampled time is 0 for most functions, so calls still order those.
    constexpr double callShare = 0.05;
    const Node& node = m_graph.nodes[id];
    const double work = m_ran && !node.abstract ? m_walk.weightOf(id) : 1;
    const double inCalls = node.library || node.native ? work * foreignShare : work;
    if (!m_ran || m_callsPerTime == 0)
        return inCalls;
    return callShare * inCalls + m_callsPerTime * m_walk.counts.selfTime(id).value_or(Time{}).amount;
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
