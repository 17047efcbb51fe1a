#include "core/export/Properties.h"
#include "core/export/Writers.h"
#include "core/support/Text.h"

#include <cgraph.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <cstdlib>
#include <mutex>

#include <stdio_ext.h>

// libcgraph's writer searches every subgraph for each node and edge, which is quadratic in a graph of many classes.
// So it is given one small graph after another, and their statements are joined into one. Edges hold no text
// of the user's and need no escaping, so they are written directly, which halves the time.

namespace arcscope {
namespace {

/// Graphviz's reader refuses 16,384 bytes with no backslash among them, and drops a backslash with its line end.
constexpr std::size_t longestRun = 8000;

/// A backslash is doubled, or it would escape the closing quote, or stand for a name or a line end in a label.
std::string dotValue(std::string text)
{
    if (text.size() < longestRun && text.find('\\') == std::string::npos)
        return text;
    std::string value;
    for (std::size_t length = 0; const char byte : text) {
        value.append(byte == '\\' ? 2 : 1, byte);
        if (++length % longestRun == 0)
            value += "\\\n";
    }
    return value;
}

/// A label's entities are decoded when it is drawn.
std::string dotLabel(std::string_view text)
{
    std::string label;
    for (const char byte : text)
        label += byte == '&' ? "&amp;" : std::string_view(&byte, 1);
    return label;
}

/// A graph that is only built to be written.
class Piece {
public:
    Piece() : m_graph(agopen(std::string("calls").data(), Agdirected, nullptr)) {}
    Piece(const Piece&) = delete;
    Piece& operator=(const Piece&) = delete;
    ~Piece() { agclose(m_graph); }

    Agraph_t* graph() const { return m_graph; }

    static void set(void* object, const char* name, std::string value)
    {
        if (!value.empty())
            agsafeset(object, const_cast<char*>(name), dotValue(std::move(value)).data(), const_cast<char*>(""));
    }

    void setDefault(int kind, std::string_view name, std::string_view value) const
    {
        agattr(m_graph, kind, std::string(name).data(), std::string(value).data());
    }

    /// Writes what stands between the graph's braces.
    void writeStatements(const Sink& sink) const
    {
        char* bytes = nullptr;
        std::size_t size = 0;
        FILE* stream = open_memstream(&bytes, &size);
        if (!stream)
            throw std::bad_alloc();
        __fsetlocking(stream, FSETLOCKING_BYCALLER);
        const bool written = agwrite(m_graph, stream) != EOF;
        const bool closed = std::fclose(stream) == 0;
        const std::unique_ptr<char, decltype(&std::free)> owner(bytes, std::free);
        if (!written || !closed)
            throw std::bad_alloc();
        const std::string_view text(bytes, size);
        const std::size_t start = text.find('\n') + 1;
        sink(text.substr(start, text.rfind('}') - start));
    }

private:
    Agraph_t* m_graph;
};

/// Graphviz has its own meanings for the first three. The others are long, and a drawing has no use for them.
constexpr std::array<std::string_view, 5> leftOut{"name", "class", "group", "qualifiedClass", "symbols"};

struct Usual {
    std::string_view property;
    std::string_view value;
    std::optional<int> defaultOf; ///< empty where not every object has the property
};

/// Only other values are written.
constexpr std::array usualValues{
    Usual{"native", "false", AGNODE},  Usual{"abstract", "false", AGNODE}, Usual{"leaf", "true", AGNODE},
    Usual{"library", "false", AGNODE}, Usual{"entry", "false", AGNODE},    Usual{"kind", "calls", AGEDGE},
    Usual{"dispatch", "direct"},       Usual{"basis", "measured"},
};

/// Calls `set` with the name and value of each property that is to be written.
template <class Set, class... Subject>
void forEachProperty(std::span<const Property<Subject...>> properties, Set set, const Excerpt& excerpt,
                     const Subject&... subject)
{
    for (const auto& property : properties) {
        const std::string_view name = property.name;
        if (std::ranges::find(leftOut, name) != leftOut.end())
            continue;
        std::string value = property.valueOf(excerpt, subject...);
        const auto usual = std::ranges::find(usualValues, name, &Usual::property);
        if (usual == usualValues.end() || usual->value != value)
            set(property.name, std::move(value));
    }
}

void writeSettings(const Excerpt& excerpt, const Sink& sink)
{
    const Piece piece;
    forEachProperty(graphProperties(), std::bind_front(Piece::set, piece.graph()), excerpt);
    const std::string notice = incompleteNotice(excerpt.program);
    Piece::set(piece.graph(), "label",
               dotLabel(printable(excerpt.program.name) + (notice.empty() ? "" : ". ") + notice));
    Piece::set(piece.graph(), "rankdir", "LR");
    for (const int kind : {AGRAPH, AGNODE, AGEDGE})
        piece.setDefault(kind, "fontname", "Helvetica");
    piece.setDefault(AGNODE, "shape", "box");
    for (const Usual& usual : usualValues) {
        if (usual.defaultOf)
            piece.setDefault(*usual.defaultOf, usual.property, usual.value);
    }
    piece.writeStatements(sink);
}

void writeBlock(const Excerpt& excerpt, const ViewBlock& shown, const Sink& sink)
{
    const Block& block = excerpt.blocks.blocks[shown.block];
    const bool alone = block.kind == BlockKind::Function;
    const Piece piece;
    Agraph_t* within = piece.graph();
    if (!alone) {
        within = agsubg(within, ("cluster_" + std::to_string(indexOf(shown.block))).data(), 1);
        Piece::set(within, "label", dotLabel(captionOf(block.name)));
    }
    for (const NodeId id : shown.rows) {
        const Node& node = excerpt.program.graph.nodes[id];
        const std::optional<Count> count = excerpt.counts.of(id);
        Agnode_t* box = agnode(within, idOf(id).data(), 1);
        const bool scopeShown = node.scope && excerpt.program.graph.scopes[*node.scope].qualifiedName == block.name;
        const std::string caption = captionOf(scopeShown ? node.name() : node.qualifiedName);
        Piece::set(box, "label", dotLabel(count ? caption + "  ×" + captionOf(*count) : caption));
        Piece::set(box, "style", node.abstract ? "dashed" : node.native ? "rounded" : "");
        Piece::set(box, "fontcolor", count && count->value == 0 ? "gray50" : "");
        forEachProperty(nodeProperties(), std::bind_front(Piece::set, box), excerpt, id);
    }
    piece.writeStatements(sink);
}

void writeEdge(const Excerpt& excerpt, const ViewEdge& edge, const Sink& sink)
{
    std::string attributes;
    const auto set = [&](const char* name, const std::string& value) {
        if (!value.empty())
            attributes.append(attributes.empty() ? " [" : ", ").append(name).append("=\"").append(value).append("\"");
    };
    set("label", edge.count && edge.count->value > 0 ? captionOf(*edge.count) : "");
    set("style", edge.kind == EdgeKind::Implements ? "dashed" : edge.edge ? "" : "dotted");
    set("arrowhead", edge.kind == EdgeKind::Calls ? "" : "empty");
    forEachProperty(edgeProperties(), set, excerpt, edge);
    sink('\t' + idOf(edge.from) + " -> " + idOf(edge.to) + attributes + (attributes.empty() ? ";\n" : "];\n"));
}

} // namespace

void writeDot(const Excerpt& excerpt, const Sink& sink)
{
    static std::mutex cgraphGlobals;
    const std::scoped_lock lock(cgraphGlobals);

    sink("digraph calls {\n");
    writeSettings(excerpt, sink);
    for (const ViewBlock& block : excerpt.view.blocks)
        writeBlock(excerpt, block, sink);
    for (const ViewEdge& edge : excerpt.view.edges)
        writeEdge(excerpt, edge, sink);
    sink("}\n");
}

} // namespace arcscope
