#include "core/export/GraphMl.h"

#include "core/export/Properties.h"
#include "core/export/Writers.h"

#include <array>

namespace arcscope {
namespace graphml {
namespace {

/// Key ids are unique across the graph, nodes and edges, so each of the three has a prefix.
std::string keyOf(char prefix, const char* name)
{
    return std::string{prefix, '.'}.append(name);
}

void declare(XmlWriter& xml, const char* domain, std::string_view name, ValueType type)
{
    xml.leaf("key", {{"id", keyOf(domain[0], std::string(name).c_str())},
                     {"for", domain},
                     {"attr.name", name == "count" ? "calls" : std::string(name)},
                     {"attr.type", std::array{"string", "boolean", "long", "double"}[indexOf(type)]}});
}

template <class... Subject>
void writeData(XmlWriter& xml, char prefix, std::span<const Property<Subject...>> properties, const Excerpt& excerpt,
               const Subject&... subject)
{
    for (const auto& property : properties) {
        if (const std::string value = property.valueOf(excerpt, subject...); !value.empty())
            xml.leaf("data", {{"key", keyOf(prefix, property.name)}}, value);
    }
}

} // namespace

void declareKeys(XmlWriter& xml)
{
    for (const auto& property : graphProperties())
        declare(xml, "graph", property.name, property.type);
    declare(xml, "node", "label", ValueType::String); // Gephi's caption
    for (const auto& property : nodeProperties())
        declare(xml, "node", property.name, property.type);
    for (const auto& property : edgeProperties())
        declare(xml, "edge", property.name, property.type);
}

void openGraph(XmlWriter& xml, const Excerpt& excerpt)
{
    xml.open("graph", {{"id", "G"}, {"edgedefault", "directed"}});
    writeData(xml, 'g', graphProperties(), excerpt);
}

void openNode(XmlWriter& xml, const Excerpt& excerpt, NodeId node)
{
    xml.open("node", {{"id", idOf(node)}});
    xml.leaf("data", {{"key", keyOf('n', "label")}}, captionOf(excerpt.program.graph.nodes[node].qualifiedName));
    writeData(xml, 'n', nodeProperties(), excerpt, node);
}

void openEdge(XmlWriter& xml, const Excerpt& excerpt, const ViewEdge& edge, std::size_t number)
{
    xml.open("edge", {{"id", 'e' + std::to_string(number)}, {"source", idOf(edge.from)}, {"target", idOf(edge.to)}});
    writeData(xml, 'e', edgeProperties(), excerpt, edge);
}

} // namespace graphml

// Flat, since NetworkX, igraph and Gephi each lose something of a nested graph.
void writeGraphMl(const Excerpt& excerpt, const Sink& sink)
{
    XmlWriter xml(sink);
    xml.open("graphml", {{"xmlns", graphml::xmlNamespace}});
    graphml::declareKeys(xml);
    graphml::openGraph(xml, excerpt);
    for (const NodeId node : excerpt.nodes) {
        graphml::openNode(xml, excerpt, node);
        xml.close();
    }
    for (std::size_t number = 0; const ViewEdge& edge : excerpt.view.edges) {
        graphml::openEdge(xml, excerpt, edge, number++);
        xml.close();
    }
    xml.close();
    xml.close();
    xml.flush();
}

} // namespace arcscope
