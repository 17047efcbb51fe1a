#include "core/select/Templates.h"

#include "core/names/ShortName.h"
#include "core/select/Lookup.h"
#include "core/support/HashMap.h"
#include "core/support/Sorted.h"

#include <map>

namespace arcscope {
namespace {

/// An operator's name may hold the bracket too.
bool hasArguments(std::string_view name)
{
    return name.find('<') != std::string_view::npos &&
           std::ranges::count(name, '<') > std::ranges::count(bareName(name), '<');
}

std::string withoutArguments(std::string_view name)
{
    return hasArguments(name) ? bareName(name) + "<…>" : std::string(name);
}

/// A sum with an unknown part is too low, and so an estimate.
template <class Value> void addTo(std::optional<Value>& sum, const std::optional<Value>& part)
{
    constexpr Value unknown{0, Basis::Estimated};
    if (sum || part)
        sum = sum.value_or(unknown) + part.value_or(unknown);
}

template <class Id, class Value>
IdVector<Id, std::optional<Value>> summed(const IdVector<Id, std::optional<Value>>& parts,
                                          const IdVector<Id, std::vector<Id>>& groups)
{
    IdVector<Id, std::optional<Value>> sums;
    for (const std::vector<Id>& group : parts.empty() ? std::span<const std::vector<Id>>() : groups) {
        std::optional<Value>& sum = sums.emplace_back(parts[group.front()]);
        for (const Id part : std::span(group).subspan(1))
            addTo(sum, parts[part]);
        if (sum == Value{0, Basis::Estimated} && group.size() > 1)
            sum.reset();
    }
    return sums;
}

class Folding {
public:
    explicit Folding(const Graph& whole) : m_whole(whole), m_scopeOf(whole.scopes.size())
    {
        graph.files = whole.files;
        graph.modules = whole.modules;
        foldScopes();
        foldNodes();
        foldEdges();
    }

    void fold(Counts& counts) const
    {
        counts.nodes = summed(counts.nodes, m_instances);
        counts.edges = summed(counts.edges, m_parallels);
        counts.selfTimes = summed(counts.selfTimes, m_instances);
        counts.inclusiveTimes = summed(counts.inclusiveTimes, m_instances);
        // One instance may have called another, whose time is then there twice.
        for (const NodeId node : counts.inclusiveTimes.ids()) {
            if (counts.inclusiveTimes[node] && m_instances[node].size() > 1)
                counts.inclusiveTimes[node]->basis = Basis::Estimated;
        }
        for (NodeId& node : counts.stale)
            node = m_nodeOf[node];
        sortUnique(counts.stale);

        std::map<std::pair<std::optional<NodeId>, NodeId>, Arc> arcs;
        for (const Arc& arc : std::exchange(counts.arcs, {})) {
            const auto from = arc.from ? std::optional(m_nodeOf[*arc.from]) : std::nullopt;
            Arc& sum = arcs.try_emplace({from, m_nodeOf[arc.to]}, Arc{from, m_nodeOf[arc.to], {}, false}).first->second;
            sum.count = sum.count + arc.count;
            sum.explained |= arc.explained;
        }
        for (const auto& [ends, arc] : arcs)
            counts.arcs.push_back(arc);
    }

    Graph graph;

private:
    void foldScopes()
    {
        HashMap<std::string, ScopeId> known;
        for (const ScopeId id : m_whole.scopes.ids()) {
            std::vector<ScopeId> chain;
            for (std::optional outer = id; outer && !m_scopeOf[*outer]; outer = m_whole.scopes[*outer].parent)
                chain.push_back(*outer);
            for (; !chain.empty(); chain.pop_back()) {
                Scope scope = m_whole.scopes[chain.back()];
                scope.parent = scope.parent ? m_scopeOf[*scope.parent] : std::nullopt;
                scope.bases.clear();
                std::optional<ScopeId>& folded = m_scopeOf[chain.back()];
                if (hasArguments(scope.qualifiedName)) {
                    scope.name = withoutArguments(scope.name);
                    scope.qualifiedName = prefixOf(scope.parent) + scope.name;
                    folded =
                        known.try_emplace(scope.qualifiedName, static_cast<ScopeId>(graph.scopes.size())).first->second;
                }
                if (!folded || !graph.scopes.has(*folded))
                    folded = graph.scopes.add(std::move(scope));
            }
        }
        for (const ScopeId id : m_whole.scopes.ids()) {
            std::vector<ScopeId>& bases = graph.scopes[*m_scopeOf[id]].bases;
            for (const ScopeId base : m_whole.scopes[id].bases) {
                if (m_scopeOf[base] != m_scopeOf[id] && std::ranges::count(bases, *m_scopeOf[base]) == 0)
                    bases.push_back(*m_scopeOf[base]);
            }
        }
    }

    std::string prefixOf(std::optional<ScopeId> scope) const
    {
        return scope ? graph.scopes[*scope].qualifiedName + "::" : "";
    }

    void foldNodes()
    {
        // Overloads differ in where they are written.
        std::map<std::tuple<std::optional<Position>, std::optional<ScopeId>, std::string>, NodeId> known;
        for (const NodeId id : m_whole.nodes.ids()) {
            Node node = m_whole.nodes[id];
            node.scope = node.scope ? m_scopeOf[*node.scope] : std::nullopt;
            auto folded = static_cast<NodeId>(graph.nodes.size());
            if (hasArguments(withoutParameters(node.qualifiedName))) {
                const std::string name = withoutArguments(withoutParameters(node.name()));
                folded = known.try_emplace({node.position, node.scope, name}, folded).first->second;
                const std::string prefix = prefixOf(node.scope);
                node.qualifiedName = prefix + name + (node.name().find("()") == std::string::npos ? "(…)" : "()");
                node.nameStart = static_cast<std::uint32_t>(prefix.size());
            }
            if (graph.nodes.has(folded)) {
                merge(graph.nodes[folded], node);
            } else {
                graph.nodes.add(std::move(node));
                m_instances.emplace_back();
            }
            m_instances[folded].push_back(id);
            m_nodeOf.add(folded);
        }
        for (Node& node : graph.nodes)
            sortUnique(node.symbols);
    }

    static void merge(Node& into, const Node& instance)
    {
        into.symbols.insert(into.symbols.end(), instance.symbols.begin(), instance.symbols.end());
        into.native &= instance.native;
        into.abstract &= instance.abstract;
        into.leaf &= instance.leaf;
        into.entry |= instance.entry;
    }

    void foldEdges()
    {
        using Key = std::tuple<NodeId, NodeId, EdgeKind, Dispatch>;
        std::map<Key, std::vector<EdgeId>> parallels;
        for (const EdgeId id : m_whole.edges.ids()) {
            const Edge& edge = m_whole.edges[id];
            if (edge.kind == EdgeKind::Calls || m_nodeOf[edge.from] != m_nodeOf[edge.to])
                parallels[{m_nodeOf[edge.from], m_nodeOf[edge.to], edge.kind, edge.dispatch}].push_back(id);
        }
        for (const auto& [key, ids] : parallels) {
            const auto& [from, to, kind, dispatch] = key;
            Edge& edge = graph.edges.emplace_back(Edge{from, to, kind, dispatch});
            const bool narrowed =
                std::ranges::all_of(ids, [&](EdgeId id) { return m_whole.edges[id].targets.has_value(); });
            std::vector<NodeId> targets;
            for (const EdgeId id : ids) {
                std::ranges::copy(m_whole.edges[id].sites, std::back_inserter(edge.sites));
                for (const NodeId target : narrowed ? *m_whole.edges[id].targets : std::span<const NodeId>())
                    targets.push_back(m_nodeOf[target]);
            }
            sortUnique(edge.sites);
            sortUnique(targets);
            if (narrowed)
                edge.targets = std::move(targets);
        }
        graph.indexEdges();
        for (const Edge& edge : graph.edges)
            m_parallels.add(std::move(parallels[{edge.from, edge.to, edge.kind, edge.dispatch}]));
    }

    const Graph& m_whole;
    IdVector<ScopeId, std::optional<ScopeId>> m_scopeOf; ///< by the ids of the whole graph, as is the next
    IdVector<NodeId, NodeId> m_nodeOf;
    IdVector<NodeId, std::vector<NodeId>> m_instances; ///< by the ids of the folded graph, as is the next
    IdVector<EdgeId, std::vector<EdgeId>> m_parallels;
};

} // namespace

Program foldTemplates(Program program)
{
    const Graph whole = std::move(program.graph);
    Folding folding(whole);
    const auto foldRun = [&](Run& run) {
        folding.fold(run.counts);
        run.controlFlow.reset();
        run.trace.reset();
    };
    std::ranges::for_each(program.runs, foldRun);
    if (program.baseline)
        foldRun(*program.baseline);
    folding.fold(program.counts);
    program.stackDepths.reset();
    program.graph = std::move(folding.graph);
    return program;
}

} // namespace arcscope
