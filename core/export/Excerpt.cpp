#include "core/export/Excerpt.h"

#include "core/support/Sorted.h"
#include "core/support/Text.h"

namespace arcscope {
namespace {

/// The selection in the shape of a view, with the arcs between its nodes that no edge explains.
View viewOf(const Program& program, const Counts& counts, const Blocks& blocks, const Selection& selection)
{
    IdVector<NodeId, bool> selected(program.graph.nodes.size());
    IdVector<BlockId, std::vector<NodeId>> rows(blocks.blocks.size());
    for (const NodeId node : selection.nodes) {
        selected[node] = true;
        rows[blocks.blockOf[node]].push_back(node);
    }

    View view;
    view.edges.reserve(selection.edges.size());
    for (const BlockId block : rows.ids()) {
        if (!rows[block].empty())
            view.blocks.push_back({.block = block, .rows = std::move(rows[block])});
    }
    for (const EdgeId id : selection.edges) {
        const Edge& edge = program.graph.edges[id];
        view.edges.push_back({edge.from, edge.to, edge.kind, counts.of(id), id});
    }
    for (const Arc& arc : counts.arcs) {
        if (!arc.explained && arc.from && selected[*arc.from] && selected[arc.to])
            view.edges.push_back({*arc.from, arc.to, EdgeKind::Calls, arc.count});
    }
    return view;
}

} // namespace

bool Excerpt::holds(NodeId node) const
{
    return whole || std::ranges::binary_search(nodes, node);
}

Excerpt excerptOf(const Program& program, const Counts& counts, const Blocks& blocks, View view)
{
    Excerpt excerpt{.program = program, .counts = counts, .blocks = blocks, .view = std::move(view)};
    for (const ViewBlock& block : excerpt.view.blocks)
        excerpt.nodes.insert(excerpt.nodes.end(), block.rows.begin(), block.rows.end());
    sortUnique(excerpt.nodes);
    return excerpt;
}

Excerpt excerptOf(const Program& program, const Blocks& blocks, const ViewOptions& options)
{
    const Graph& graph = program.graph;
    const Counts& counts = countsOf(program, options);
    if (!options.all)
        return excerptOf(program, counts, blocks, selectView(graph, counts, blocks, options));

    const Selection selection = selectGraph(graph, counts, options);
    Excerpt excerpt = excerptOf(program, counts, blocks, viewOf(program, counts, blocks, selection));
    excerpt.view.roots = options.roots;
    excerpt.whole = selection.nodes.size() == graph.nodes.size() && selection.edges.size() == graph.edges.size();
    if (!excerpt.whole)
        excerpt.view.summary = withCommas(selection.nodes.size()) + " of " + counted(graph.nodes.size(), "function");
    return excerpt;
}

TablesInUse tablesInUse(const Excerpt& excerpt)
{
    const Graph& graph = excerpt.program.graph;
    TablesInUse used;
    used.scopes.assign(graph.scopes.size(), excerpt.whole);
    // The lines of basic blocks and of traces may lie in any file.
    const auto looksWithin = [](const Run& run) { return run.controlFlow || run.trace; };
    used.files.assign(graph.files.size(), excerpt.whole || std::ranges::any_of(excerpt.program.runs, looksWithin) ||
                                              (excerpt.program.baseline && looksWithin(*excerpt.program.baseline)));
    used.modules.assign(graph.modules.size(), excerpt.whole);
    if (excerpt.whole)
        return used;

    std::vector<std::optional<ScopeId>> scopes;
    for (const NodeId id : excerpt.nodes) {
        const Node& node = graph.nodes[id];
        scopes.push_back(node.scope);
        if (node.position)
            used.files[node.position->file] = true;
        if (node.module)
            used.modules[*node.module] = true;
        for (const EdgeId edge : graph.edgesFrom(id)) {
            for (const CallSite& site : graph.edges[edge].sites) {
                if (site.position)
                    used.files[site.position->file] = true;
            }
        }
    }
    while (!scopes.empty()) {
        const std::optional<ScopeId> id = scopes.back();
        scopes.pop_back();
        if (!id || used.scopes[*id])
            continue;
        used.scopes[*id] = true;
        const Scope& scope = graph.scopes[*id];
        scopes.push_back(scope.parent);
        scopes.insert(scopes.end(), scope.bases.begin(), scope.bases.end());
    }
    return used;
}

std::string incompleteNotice(const Program& program)
{
    std::string notice;
    for (const MissingInput& input : program.missing) {
        notice +=
            notice.empty() ? "Incomplete: " + counted(program.missing.size(), "input") + " could not be used: " : ", ";
        notice += printable(input.name);
    }
    return notice;
}

} // namespace arcscope
