#include "tests/core/paint/Scene.h"

#include "tests/support/Fixtures.h"

#include <algorithm>

namespace arcscope::test {

Scene::Scene(std::string_view sketch) : program(programOf(sketch)), blocks(groupNodes(program.graph, Grouping::Class))
{
    view.roots = {NodeId{}};
    view.summary = "Showing everything";
    for (const BlockId block : blocks.blocks.ids())
        view.blocks.push_back({.block = block, .rows = blocks.blocks[block].nodes});
    for (const EdgeId id : program.graph.edges.ids()) {
        const Edge& edge = program.graph.edges[id];
        view.edges.push_back(
            {.from = edge.from, .to = edge.to, .kind = edge.kind, .count = program.counts.of(id), .edge = id});
    }
}

Picture Scene::picture() const
{
    return makePicture(program, program.counts, blocks, view);
}

NodeId Scene::node(std::string_view name) const
{
    return nodeNamed(program.graph, name);
}

ViewBlock& Scene::blockOf(std::string_view function)
{
    return view.blocks[indexOf(blocks.blockOf[node(function)])];
}

ViewEdge& Scene::edge(std::string_view from, std::string_view to)
{
    return *std::ranges::find_if(view.edges,
                                 [&](const ViewEdge& edge) { return edge.from == node(from) && edge.to == node(to); });
}

} // namespace arcscope::test
