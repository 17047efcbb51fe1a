#include "core/select/Classes.h"

#include "core/support/Reachable.h"

#include <algorithm>

namespace arcscope::selection {
namespace {

std::vector<ScopeId> familyOf(const Graph& graph, ScopeId subject)
{
    HashMap<ScopeId, std::vector<ScopeId>> derived;
    for (const ScopeId scope : graph.scopes.ids()) {
        for (const ScopeId base : graph.scopes[scope].bases)
            derived[base].push_back(scope);
    }
    std::vector<ScopeId> family =
        reachable(subject, [&](ScopeId scope, auto visit) { std::ranges::for_each(graph.scopes[scope].bases, visit); });
    std::ranges::reverse(family);
    family.pop_back();
    std::ranges::copy(
        reachable(subject, [&](ScopeId scope, auto visit) { std::ranges::for_each(derived[scope], visit); }),
        std::back_inserter(family));
    return family;
}

bool isVirtual(const Graph& graph, NodeId node)
{
    const auto fills = [&](EdgeId edge) { return graph.edges[edge].kind != EdgeKind::Calls; };
    return !graph.nodes[node].leaf || std::ranges::any_of(graph.edgesTo(node), fills) ||
           std::ranges::any_of(graph.edgesFrom(node), fills);
}

} // namespace

NodeList hierarchyOf(const Walk& walk, ScopeId subject)
{
    const Graph& graph = walk.graph;
    IdVector<ScopeId, std::vector<NodeId>> members(graph.scopes.size());
    for (const NodeId node : graph.nodes.ids()) {
        if (const auto scope = graph.nodes[node].scope; scope && (walk.isDrawn(node) || scope == subject))
            members[*scope].push_back(node);
    }
    // Destructors would double the edges of most hierarchies, and tell nothing more.
    const auto rank = [&](NodeId node) { return !isVirtual(graph, node) ? 2 : isLifecycle(graph, node) ? 1 : 0; };
    NodeList shown(graph);
    for (const ScopeId scope : familyOf(graph, subject)) {
        std::ranges::stable_sort(members[scope], {}, rank);
        for (const NodeId node : members[scope]) {
            if (node == members[scope].front() || rank(node) == 0)
                shown.add(node);
        }
    }
    return shown;
}

} // namespace arcscope::selection
