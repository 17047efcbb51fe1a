#include "core/export/Properties.h"
#include "core/export/Writers.h"
#include "core/export/Xml.h"
#include "core/names/ShortName.h"
#include "core/support/HashMap.h"
#include "core/support/Sorted.h"
#include "core/support/Text.h"

#include <fmt/core.h>

// The Ideal Graph Visualizer's parser needs properties, nodes, edges and control flow in that order.

namespace arcscope {
namespace {

std::string numberOf(NodeId node)
{
    return std::to_string(indexOf(node));
}

void writeProperty(XmlWriter& xml, const char* name, const std::string& value)
{
    if (!value.empty())
        xml.leaf("p", {{"name", name}}, value);
}

/// An edge has no properties in this format, so its count goes to the node that it leaves: "7:35 9:~4".
HashMap<NodeId, std::string> edgeCounts(const View& view)
{
    HashMap<NodeId, std::string> counts;
    for (const ViewEdge& edge : view.edges) {
        if (!edge.count)
            continue;
        std::string& text = counts[edge.from];
        text += fmt::format("{}{}:{}{}", text.empty() ? "" : " ", indexOf(edge.to),
                            edge.count->basis == Basis::Estimated ? "~" : "", edge.count->value);
    }
    return counts;
}

void writeNodes(XmlWriter& xml, const Excerpt& excerpt)
{
    const auto counts = edgeCounts(excerpt.view);
    xml.open("nodes");
    for (const NodeId node : excerpt.nodes) {
        xml.open("node", {{"id", numberOf(node)}});
        xml.open("properties");
        writeProperty(xml, "idx", numberOf(node));
        for (const auto& property : nodeProperties())
            writeProperty(xml, property.name, property.valueOf(excerpt, node));
        if (const auto found = counts.find(node); found != counts.end())
            writeProperty(xml, "edgeCounts", found->second);
        xml.close();
        xml.close();
    }
    xml.close();
}

std::string_view typeOf(const Graph& graph, const ViewEdge& edge)
{
    if (!edge.edge)
        return edge.throughHidden ? "throughHidden" : "unexplained";
    return edge.kind == EdgeKind::Calls ? nameOf(graph.edges[*edge.edge].dispatch) : nameOf(edge.kind);
}

void writeEdges(XmlWriter& xml, const Excerpt& excerpt)
{
    xml.open("edges");
    for (const ViewEdge& edge : excerpt.view.edges) {
        const char* port = edge.kind == EdgeKind::Calls ? "0" : "1";
        xml.leaf("edge", {{"from", numberOf(edge.from)},
                          {"fromIndex", port},
                          {"to", numberOf(edge.to)},
                          {"toIndex", port},
                          {"label", std::string(nameOf(edge.kind))},
                          {"type", std::string(typeOf(excerpt.program.graph, edge))}});
    }
    xml.close();
}

/// A block is known by its name alone, so blocks of one name are numbered.
IdVector<BlockId, std::string> distinctNames(const Excerpt& excerpt)
{
    IdVector<BlockId, std::string> names(excerpt.blocks.blocks.size());
    HashMap<std::string_view, unsigned> uses;
    for (const ViewBlock& block : excerpt.view.blocks) {
        const std::string& name = excerpt.blocks.blocks[block.block].name;
        const unsigned use = ++uses[name];
        names[block.block] = use == 1 ? name : fmt::format("{} #{}", name, use);
    }
    return names;
}

void writeControlFlow(XmlWriter& xml, const Excerpt& excerpt)
{
    const auto names = distinctNames(excerpt);
    IdVector<BlockId, std::vector<BlockId>> successors(names.size());
    for (const ViewEdge& edge : excerpt.view.edges) {
        const BlockId from = excerpt.blocks.blockOf[edge.from];
        const BlockId to = excerpt.blocks.blockOf[edge.to];
        if (from != to)
            successors[from].push_back(to);
    }

    xml.open("controlFlow");
    for (const ViewBlock& block : excerpt.view.blocks) {
        xml.open("block", {{"name", names[block.block]}});
        xml.open("successors");
        sortUnique(successors[block.block]);
        for (const BlockId successor : successors[block.block])
            xml.leaf("successor", {{"name", names[successor]}});
        xml.close();
        xml.open("nodes");
        for (const NodeId node : block.rows)
            xml.leaf("node", {{"id", numberOf(node)}});
        xml.close();
        xml.close();
    }
    xml.close();
}

std::string titleOf(const Excerpt& excerpt)
{
    const Program& program = excerpt.program;
    const auto& roots = excerpt.view.roots;
    const std::string title =
        roots.empty() ? printable(program.name) : bareName(program.graph.nodes[roots.front()].qualifiedName);
    return program.missing.empty() ? title : title + " (incomplete)";
}

} // namespace

void writeIgv(std::span<const Excerpt> excerpts, const Sink& sink)
{
    XmlWriter xml(sink);
    xml.open("graphDocument");
    xml.open("group");
    xml.open("properties");
    writeProperty(xml, "name", printable(excerpts.front().program.name));
    xml.close();
    for (const Excerpt& excerpt : excerpts) {
        const std::string title = titleOf(excerpt);
        xml.open("graph", {{"name", title}});
        xml.open("properties");
        for (const auto& property : graphProperties())
            writeProperty(xml, property.name,
                          property.name == std::string_view("name") ? title : property.valueOf(excerpt));
        xml.close();
        writeNodes(xml, excerpt);
        writeEdges(xml, excerpt);
        writeControlFlow(xml, excerpt);
        xml.close();
    }
    xml.close();
    xml.close();
    xml.flush();
}

} // namespace arcscope
