#include "core/graph/Graph.h"

#include "core/support/Reachable.h"
#include "core/support/Sorted.h"

#include <algorithm>
#include <array>
#include <numeric>
#include <tuple>

namespace arcscope {

void Graph::indexEdges()
{
    const auto key = [](const Edge& edge) { return std::tuple(edge.from, edge.to, edge.kind, edge.dispatch); };
    if (!std::ranges::is_sorted(edges, {}, key))
        std::ranges::sort(edges, {}, key);
    m_outgoing = adjacencyBy(&Edge::from);
    m_incoming = adjacencyBy(&Edge::to);
}

void Graph::addCalls(std::vector<std::pair<NodeId, NodeId>> calls)
{
    sortUnique(calls);
    for (const auto& [from, to] : calls)
        edges.add({from, to});
    indexEdges();
}

Graph::Adjacency Graph::adjacencyBy(NodeId Edge::* end) const
{
    Adjacency adjacency{std::vector<std::uint32_t>(nodes.size() + 1), std::vector<EdgeId>(edges.size())};
    for (const Edge& edge : edges)
        ++adjacency.starts[indexOf(edge.*end) + 1];
    std::partial_sum(adjacency.starts.begin(), adjacency.starts.end(), adjacency.starts.begin());
    std::vector<std::uint32_t> next = adjacency.starts;
    for (const EdgeId id : edges.ids())
        adjacency.edges[next[indexOf(edges[id].*end)]++] = id;
    return adjacency;
}

std::vector<NodeId> fillersOf(const Graph& graph, NodeId slot)
{
    std::vector<NodeId> fillers = reachable(slot, [&](NodeId node, auto visit) {
        for (const EdgeId id : graph.edgesFrom(node)) {
            if (graph.edges[id].kind != EdgeKind::Calls)
                visit(graph.edges[id].to);
        }
    });
    std::ranges::sort(fillers);
    return fillers;
}

std::vector<NodeId> targetsOf(const Graph& graph, const Edge& call)
{
    if (call.targets)
        return *call.targets;
    return call.dispatched() ? fillersOf(graph, call.to) : std::vector{call.to};
}

const Scope* classOf(const Graph& graph, const Node& node)
{
    if (!node.scope || graph.scopes[*node.scope].kind == ScopeKind::Namespace)
        return nullptr;
    return &graph.scopes[*node.scope];
}

std::string withLine(std::string_view file, std::uint32_t line)
{
    return line == 0 ? std::string(file) : std::string(file) + ':' + std::to_string(line);
}

std::string_view nameOf(EdgeKind kind)
{
    return std::array{"calls", "implements", "overrides"}[indexOf(kind)];
}

std::string_view nameOf(Dispatch dispatch)
{
    return std::array{"direct", "virtual", "indirect", "callback"}[indexOf(dispatch)];
}

std::string_view nameOf(Resolution resolution)
{
    return std::array{"symbol", "type-test", "debug-type", "signature", "flow", "unresolved"}[indexOf(resolution)];
}

std::string_view nameOf(ScopeKind kind)
{
    return std::array{"namespace", "class", "struct"}[indexOf(kind)];
}

} // namespace arcscope
