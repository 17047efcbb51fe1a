#include "core/export/Yed.h"

#include "core/export/GraphMl.h"
#include "core/export/Properties.h"
#include "core/paint/Theme.h"

#include <fmt/core.h>

#include <map>

namespace arcscope {
namespace {

std::string hex(Colour colour)
{
    return fmt::format("#{:06X}", indexOf(colour));
}

std::string length(double value)
{
    return fmt::format("{:.1f}", value);
}

class YedWriter {
public:
    YedWriter(const Excerpt& excerpt, const Picture& picture, const Sink& sink)
        : m_excerpt(excerpt), m_picture(picture), m_xml(sink)
    {
        for (const PictureEdge& edge : picture.edges)
            m_drawn.emplace(keyOf(edge.source), &edge);
    }

    void write()
    {
        m_xml.open("graphml", {{"xmlns", graphml::xmlNamespace}, {"xmlns:y", "http://www.yworks.com/xml/graphml"}});
        graphml::declareKeys(m_xml);
        m_xml.leaf("key", {{"id", "shape"}, {"for", "node"}, {"yfiles.type", "nodegraphics"}});
        m_xml.leaf("key", {{"id", "line"}, {"for", "edge"}, {"yfiles.type", "edgegraphics"}});
        graphml::openGraph(m_xml, m_excerpt);
        writeBlocks();
        writeNotice();
        // Every edge stays in the top graph, since Gephi loses those inside a group.
        for (std::size_t number = 0; const ViewEdge& edge : m_excerpt.view.edges)
            writeEdge(edge, number++);
        close(2);
        m_xml.flush();
    }

private:
    using EdgeKey = std::tuple<NodeId, NodeId, std::optional<EdgeId>, bool>;

    static EdgeKey keyOf(const ViewEdge& edge) { return {edge.from, edge.to, edge.edge, edge.throughHidden}; }

    void close(int elements)
    {
        for (; elements > 0; --elements)
            m_xml.close();
    }

    Rect rectOf(NodeId node) const { return m_picture.rectOf(m_picture.find(node)); }

    void writeBox(const Rect& rect, Colour fill, const std::string& label, Colour ink, const char* labelPlace)
    {
        m_xml.leaf("y:Geometry", {{"x", length(rect.x)},
                                  {"y", length(rect.y)},
                                  {"width", length(rect.width)},
                                  {"height", length(rect.height)}});
        m_xml.leaf("y:Fill", {{"color", hex(fill)}});
        m_xml.leaf("y:BorderStyle", {{"color", hex(m_theme.border)}, {"type", "line"}, {"width", "1.0"}});
        // The space keeps a name that starts with <html> from being taken for markup.
        m_xml.leaf(
            "y:NodeLabel",
            {{"modelName", "internal"}, {"modelPosition", labelPlace}, {"fontSize", "11"}, {"textColor", hex(ink)}},
            ' ' + label);
        m_xml.leaf("y:Shape", {{"type", "rectangle"}});
    }

    void writeShape(const Rect& rect, Colour fill, const std::string& label, Colour ink)
    {
        m_xml.open("data", {{"key", "shape"}});
        m_xml.open("y:ShapeNode");
        writeBox(rect, fill, label, ink, "l");
        close(2);
    }

    void openGroup(BlockIndex index)
    {
        const PictureBlock& block = m_picture.blocks[index];
        const std::string id = 'b' + std::to_string(indexOf(index));
        const Colour fill = block.abstract ? m_theme.abstractHeader
                            : block.native ? m_theme.nativeHeader
                                           : m_theme.header;
        m_xml.open("node", {{"id", id}, {"yfiles.foldertype", "group"}});
        m_xml.open("data", {{"key", "shape"}});
        m_xml.open("y:ProxyAutoBoundsNode");
        m_xml.open("y:Realizers", {{"active", "0"}});
        for (const bool closed : {false, true}) {
            m_xml.open("y:GroupNode");
            writeBox(closed ? block.header : block.rect, fill, block.title, m_theme.text, "t");
            m_xml.leaf("y:State", {{"closed", closed ? "true" : "false"}});
            m_xml.leaf("y:Insets", {{"top", "0"}, {"left", "0"}, {"bottom", "0"}, {"right", "0"}});
            m_xml.close();
        }
        close(3);
        m_xml.open("graph", {{"id", id + ':'}, {"edgedefault", "directed"}});
    }

    void writeBlocks()
    {
        IdVector<BlockIndex, std::vector<NodeId>> members(m_picture.blocks.size());
        for (const ViewBlock& shown : m_excerpt.view.blocks) {
            for (const NodeId node : shown.rows)
                members[m_picture.find(node).block].push_back(node);
        }
        for (const BlockIndex index : members.ids()) {
            const bool grouped = m_picture.blocks[index].header.height > 0;
            if (grouped)
                openGroup(index);
            for (const NodeId node : members[index])
                writeNode(node);
            if (grouped)
                close(2);
        }
    }

    void writeNode(NodeId node)
    {
        const Hit hit = m_picture.find(node);
        const PictureRow* row = hit.part == Hit::Part::Row ? &m_picture.rows[hit.row] : nullptr;
        const std::optional<Count> count = m_excerpt.counts.of(node);
        const bool ran = count && count->value > 0;
        std::string label = row ? row->label : captionOf(m_excerpt.program.graph.nodes[node].name());
        if (count)
            label += "  " + captionOf(*count);
        graphml::openNode(m_xml, m_excerpt, node);
        writeShape(rectOf(node), row && ran ? m_theme.heat(row->heat) : m_theme.block, label,
                   count && !ran ? m_theme.fadedText : m_theme.text);
        m_xml.close();
    }

    /// The ends are given from the centres of their nodes.
    void writePath(const PictureEdge& edge)
    {
        const std::vector<Point> points = flattened(edge.curve);
        const Point from = rectOf(edge.source.from).centre();
        const Point to = rectOf(edge.source.to).centre();
        m_xml.open("y:Path", {{"sx", length(points.front().x - from.x)},
                              {"sy", length(points.front().y - from.y)},
                              {"tx", length(points.back().x - to.x)},
                              {"ty", length(points.back().y - to.y)}});
        for (std::size_t bend = 1; bend + 1 < points.size(); ++bend)
            m_xml.leaf("y:Point", {{"x", length(points[bend].x)}, {"y", length(points[bend].y)}});
        m_xml.close();
    }

    void writeEdge(const ViewEdge& edge, std::size_t number)
    {
        const auto drawn = m_drawn.find(keyOf(edge));
        const double heat = drawn != m_drawn.end() ? drawn->second->heat : 0;
        const bool calls = edge.kind == EdgeKind::Calls;
        graphml::openEdge(m_xml, m_excerpt, edge, number);
        m_xml.open("data", {{"key", "line"}});
        m_xml.open("y:PolyLineEdge");
        if (drawn != m_drawn.end())
            writePath(*drawn->second);
        m_xml.leaf("y:LineStyle", {{"color", hex(calls ? mix(m_theme.call, m_theme.hotCall, heat) : m_theme.dispatch)},
                                   {"type", edge.kind == EdgeKind::Implements ? "dashed"
                                            : edge.edge                       ? "line"
                                                                              : "dotted"},
                                   {"width", length(1 + 2 * heat)}});
        m_xml.leaf("y:Arrows", {{"source", "none"}, {"target", calls ? "standard" : "white_delta"}});
        if (edge.count && edge.count->value > 0)
            m_xml.leaf("y:EdgeLabel", {{"fontSize", "10"}}, captionOf(*edge.count));
        close(3);
    }

    /// yEd shows none of a graph's data, so that inputs are missing is said in a node.
    void writeNotice()
    {
        constexpr double lineHeight = 24;
        const std::string notice = incompleteNotice(m_excerpt.program);
        if (notice.empty())
            return;
        const Rect& bounds = m_picture.bounds;
        m_xml.open("node", {{"id", "notice"}});
        writeShape({bounds.x, bounds.bottom() + lineHeight, bounds.width, lineHeight}, m_theme.block, notice,
                   m_theme.warning);
        m_xml.close();
    }

    const Excerpt& m_excerpt;
    const Picture& m_picture;
    const Theme& m_theme = Theme::light();
    std::map<EdgeKey, const PictureEdge*> m_drawn;
    XmlWriter m_xml;
};

} // namespace

void writeYed(const Excerpt& excerpt, const Picture& picture, const Sink& sink)
{
    YedWriter(excerpt, picture, sink).write();
}

} // namespace arcscope
