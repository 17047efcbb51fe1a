#include "app/gui/tabs/FlowPicture.h"

#include "core/report/Flows.h"

#include <fmt/format.h>

namespace arcscope {

FlowPicture drawFlow(const FunctionFlow& flow, const Node& function, const Job& job)
{
    FlowPicture result;
    Program program;
    Blocks blocks;
    View view;
    const auto addRow = [&](BasicBlockId owner, std::string name, std::optional<Count> count) {
        const auto block = static_cast<BlockId>(indexOf(owner));
        const NodeId row = program.graph.nodes.add({.qualifiedName = std::move(name)});
        program.counts.nodes.add(count);
        result.lines.add(startOf(flow.blocks[owner], function));
        blocks.blockOf.add(block);
        blocks.blocks[block].nodes.push_back(row);
        view.blocks[indexOf(owner)].rows.push_back(row);
        return row;
    };
    IdVector<BasicBlockId, NodeId> heads;
    for (const BasicBlockId id : flow.blocks.ids()) {
        const std::string name = fmt::format("B{}", indexOf(id));
        const auto start = startOf(flow.blocks[id], function);
        view.blocks.push_back({.block = blocks.blocks.add({.name = name, .title = name})});
        heads.add(addRow(id, start ? fmt::format("line {}", start->line) : "entered", flow.blocks[id].count));
    }
    for (const FlowEdge& edge : flow.edges) {
        const NodeId from = edge.label.empty() ? heads[edge.from] : addRow(edge.from, edge.label, edge.count);
        view.edges.push_back({.from = from, .to = heads[edge.to], .count = edge.count});
    }
    program.graph.indexEdges();
    Picture picture = makePicture(program, program.counts, blocks, view, {}, job);
    picture.ofCalls = false;
    picture.roots = {NodeId{}};
    for (PictureEdge& edge : picture.edges)
        edge.style = EdgeStyle::Calls;
    for (PictureBlock& block : picture.blocks)
        block.tag.clear();
    result.picture = std::make_shared<const Picture>(std::move(picture));
    return result;
}

} // namespace arcscope
