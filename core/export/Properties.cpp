#include "core/export/Properties.h"

#include "core/names/ShortName.h"
#include "core/support/Text.h"

#include <fmt/core.h>

#include <limits>

namespace arcscope {
namespace {

using enum ValueType;
using Text = std::string;

constexpr std::size_t captionLength = 60;

/// Readers take counts as signed 64-bit numbers.
constexpr std::uint64_t largestCount = std::numeric_limits<std::int64_t>::max();

Text flag(bool value)
{
    return value ? "true" : "false";
}

Text valueOf(std::optional<Count> count)
{
    return count ? std::to_string(std::min(count->value, largestCount)) : "";
}

Text basisOf(std::optional<Count> count)
{
    return count ? Text(nameOf(count->value > largestCount ? Basis::Estimated : count->basis)) : "";
}

template <auto timeOf, bool inSeconds> Text amount(const Excerpt& excerpt, const NodeId& id)
{
    const std::optional<Time> time = (excerpt.counts.*timeOf)(id);
    return time && excerpt.counts.inSeconds() == inSeconds ? fmt::format("{}", time->amount) : "";
}

Text costUnit(const Excerpt& excerpt, const NodeId& id)
{
    const Counts& counts = excerpt.counts;
    return !counts.inSeconds() && (counts.selfTime(id) || counts.inclusiveTime(id)) ? counts.timeUnit : "";
}

template <auto timeOf> Text timeBasis(const Excerpt& excerpt, const NodeId& id)
{
    const std::optional<Time> time = (excerpt.counts.*timeOf)(id);
    return time ? Text(nameOf(time->basis)) : "";
}

/// Makes a property's function from one that needs only the graph and the node.
template <auto read> Text ofNode(const Excerpt& excerpt, const NodeId& id)
{
    return Text(read(excerpt.program.graph, excerpt.program.graph.nodes[id]));
}

template <bool Node::* member> Text flagOf(const Excerpt& excerpt, const NodeId& id)
{
    return flag(excerpt.program.graph.nodes[id].*member);
}

template <Text Scope::* member> Text classPart(const Graph& graph, const Node& node)
{
    const Scope* scope = classOf(graph, node);
    return scope ? scope->*member : "";
}

Text plainName(const Graph&, const Node& node)
{
    return Text(node.name());
}

Text qualifiedName(const Graph&, const Node& node)
{
    return node.qualifiedName;
}

Text symbols(const Graph&, const Node& node)
{
    Text text;
    for (const Text& symbol : node.symbols)
        text.append(text.empty() ? "" : " ").append(printable(symbol));
    return text;
}

Text file(const Graph& graph, const Node& node)
{
    return node.position ? graph.files[node.position->file].path : "";
}

Text line(const Graph&, const Node& node)
{
    return node.position && node.position->line != 0 ? std::to_string(node.position->line) : "";
}

Text dispatch(const Excerpt& excerpt, const ViewEdge& edge)
{
    const bool known = edge.edge && edge.kind == EdgeKind::Calls;
    return known ? Text(nameOf(excerpt.program.graph.edges[*edge.edge].dispatch)) : "";
}

Text targets(const Excerpt& excerpt, const ViewEdge& edge)
{
    Text text;
    if (edge.edge && excerpt.program.graph.edges[*edge.edge].targets) {
        for (const NodeId target : *excerpt.program.graph.edges[*edge.edge].targets) {
            if (excerpt.holds(target))
                text.append(text.empty() ? "" : " ").append(std::to_string(indexOf(target)));
        }
    }
    return text;
}

} // namespace

std::span<const Property<>> graphProperties()
{
    static const Property<> properties[]{
        {"name", String, [](const Excerpt& e) { return printable(e.program.name); }},
        {"view", String, [](const Excerpt& e) { return e.view.summary; }},
        {"incomplete", Boolean, [](const Excerpt& e) { return flag(!e.program.missing.empty()); }},
        {"notice", String, [](const Excerpt& e) { return incompleteNotice(e.program); }},
    };
    return properties;
}

std::span<const Property<NodeId>> nodeProperties()
{
    static const Property<NodeId> properties[]{
        {"name", String, ofNode<plainName>},
        {"qualifiedName", String, ofNode<qualifiedName>},
        {"class", String, ofNode<classPart<&Scope::name>>},
        {"qualifiedClass", String, ofNode<classPart<&Scope::qualifiedName>>},
        {"group", String, [](const Excerpt& e, const NodeId& n) { return e.blocks.blocks[e.blocks.blockOf[n]].name; }},
        {"symbols", String, ofNode<symbols>},
        {"file", String, ofNode<file>},
        {"line", Long, ofNode<line>},
        {"native", Boolean, flagOf<&Node::native>},
        {"abstract", Boolean, flagOf<&Node::abstract>},
        {"leaf", Boolean, flagOf<&Node::leaf>},
        {"library", Boolean, flagOf<&Node::library>},
        {"entry", Boolean, flagOf<&Node::entry>},
        {"count", Long, [](const Excerpt& e, const NodeId& n) { return valueOf(e.counts.of(n)); }},
        {"basis", String, [](const Excerpt& e, const NodeId& n) { return basisOf(e.counts.of(n)); }},
        {"selfSeconds", Double, amount<&Counts::selfTime, true>},
        {"selfCost", Double, amount<&Counts::selfTime, false>},
        {"selfBasis", String, timeBasis<&Counts::selfTime>},
        {"inclusiveSeconds", Double, amount<&Counts::inclusiveTime, true>},
        {"inclusiveCost", Double, amount<&Counts::inclusiveTime, false>},
        {"inclusiveBasis", String, timeBasis<&Counts::inclusiveTime>},
        {"costUnit", String, costUnit},
        {"stale", Boolean, [](const Excerpt& e, const NodeId& n) { return e.counts.isStale(n) ? flag(true) : ""; }},
    };
    return properties;
}

std::span<const Property<ViewEdge>> edgeProperties()
{
    static const Property<ViewEdge> properties[]{
        {"kind", String, [](const Excerpt&, const ViewEdge& e) { return Text(nameOf(e.kind)); }},
        {"dispatch", String, dispatch},
        {"targets", String, targets},
        {"throughHidden", Boolean, [](const Excerpt&, const ViewEdge& e) { return e.throughHidden ? flag(true) : ""; }},
        {"unexplained", Boolean,
         [](const Excerpt&, const ViewEdge& e) { return !e.edge && !e.throughHidden ? flag(true) : ""; }},
        {"count", Long, [](const Excerpt&, const ViewEdge& e) { return valueOf(e.count); }},
        {"basis", String, [](const Excerpt&, const ViewEdge& e) { return basisOf(e.count); }},
    };
    return properties;
}

std::string idOf(NodeId node)
{
    return 'n' + std::to_string(indexOf(node));
}

std::string captionOf(const Count& count)
{
    return (count.basis == Basis::Estimated ? "~" : "") + withCommas(count.value);
}

std::string captionOf(std::string_view name)
{
    // shortName alone would keep more of a long name, but reads it five times, which is too slow for a large export.
    return shortName(name.size() <= captionLength ? std::string(name) : bareName(name), captionLength);
}

} // namespace arcscope
