#include "core/paint/Draw.h"

#include "core/names/ShortName.h"
#include "core/paint/Lines.h"
#include "core/paint/Metrics.h"

#include <fmt/core.h>

namespace arcscope {
namespace {

using namespace metrics;

constexpr double cornerRadius = 6;
constexpr double leastZoomForRows = 0.42;
constexpr double leastZoomForArrows = 0.15;
constexpr double leastZoomForEdges = 0.03; ///< in a picture with frames
constexpr std::size_t mostLit = 300;
constexpr std::size_t crowd = 400; ///< edges in sight

class Drawer {
public:
    Drawer(Surface& surface, const Picture& picture, const Theme& theme, const Viewport& viewport)
        : m_surface(surface), m_picture(picture), m_theme(theme), m_viewport(viewport),
          m_readable(viewport.zoom >= leastZoomForRows)
    {
    }

    void drawEdges(std::span<const EdgeIndex> edges, bool lit, const std::stop_token& stop = {})
    {
        const bool hairlines = m_viewport.zoom < leastZoomForArrows || (m_viewport.interactive && edges.size() > crowd);
        for (const EdgeIndex index : edges) {
            if (stop.stop_requested())
                return;
            const PictureEdge& edge = m_picture.edges[index];
            if (edge.stub && !lit && (edge.covered || m_viewport.zoom < leastZoomForArrows))
                continue;
            Stroke stroke = strokeOf(edge.style, edge.heat, isExactlyZero(edge.source.count), m_theme);
            if (edge.trend != Trend::None)
                stroke.colour = mix(m_theme.background, colourOf(edge.trend), 0.6 + 0.4 * edge.heat);
            if (lit)
                stroke.colour = mix(m_theme.accent, m_theme.background, isExactlyZero(edge.source.count) ? 0.35 : 0);
            else if (hairlines)
                stroke.colour = mix(m_theme.background, stroke.colour, 0.55 + 0.45 * edge.heat);
            if (hairlines)
                stroke.width = 0;
            else if (lit)
                stroke.width += 0.7;
            begin("edge", indexOf(index), {.part = Hit::Part::Edge, .edge = index});
            if (edge.stub && lit)
                m_surface.curve(wholeWayOf(edge), {stroke.colour, 0});
            else if (hairlines && !m_readable)
                m_surface.curve(edge.curve, {stroke.colour, 0});
            else
                drawArrow(m_surface, edge.curve, edge.style, stroke, m_theme);
            m_surface.endGroup();
        }
        if (m_readable) {
            for (const EdgeIndex index : edges)
                drawLabel(m_picture.edges[index], lit);
        }
    }

    void drawBlock(BlockIndex index)
    {
        const PictureBlock& block = m_picture.blocks[index];
        if (!m_readable) {
            drawDistantBlock(block);
            return;
        }
        drawStubsInto(index);
        begin("block", indexOf(index), {.part = Hit::Part::Header, .block = index});
        m_surface.fill(block.rect, cornerRadius, m_theme.block);
        if (block.header.height > 0)
            drawHeader(block, headerColour(block));
        for (const RowIndex row : block.rows) {
            if (!m_picture.rows[row].rect.intersects(m_viewport.area))
                continue;
            begin("function", indexOf(m_picture.rows[row].node), {.part = Hit::Part::Row, .block = index, .row = row});
            drawRow(m_picture.rows[row]);
            m_surface.endGroup();
        }
        if (block.more)
            drawMore(block);
        Stroke border{block.neverRan ? mix(m_theme.border, m_theme.background, 0.45) : m_theme.border};
        if (block.abstract)
            border.dashes = {4, 3};
        m_surface.outline(block.rect, cornerRadius, border);
        m_surface.endGroup();
    }

    void drawFrames()
    {
        for (const PictureFrame& frame : m_picture.frames) {
            if (frame.rect.intersects(m_viewport.area)) {
                m_surface.fill(frame.rect, 0, mix(m_theme.background, m_theme.header, 0.45));
                m_surface.outline(frame.rect, 0,
                                  {mix(m_theme.background, m_theme.border, 0.6), m_viewport.interactive ? 0 : 1.0});
            }
        }
    }

    /// They stay readable from afar, as far as their frames have room.
    void drawFrameNames()
    {
        for (const PictureFrame& frame : m_picture.frames) {
            const double width = widthOf(frame.name, Face::Title);
            const double scale =
                std::min(std::max(1.5, 1.1 / m_viewport.zoom), frame.rect.width / (width + 2 * padding));
            const Point start{frame.rect.x + padding * scale, frame.rect.y + 12 * scale};
            if (!frame.rect.intersects(m_viewport.area) || scale * m_viewport.zoom < 0.6)
                continue;
            if (!m_readable)
                m_surface.fill({start.x - 4 * scale, start.y - 9 * scale, (width + 8) * scale, 18 * scale}, 0,
                               m_theme.block);
            m_surface.text(start, frame.name, Face::Title, m_readable ? m_theme.mutedText : m_theme.text, scale);
        }
    }

    void light(const Hit& hit, Emphasis emphasis)
    {
        const std::vector<EdgeIndex> edges = m_picture.edgesAt(hit);
        drawEdges(std::span(edges).last(std::min(edges.size(), mostLit)), true);
        if (hit.part == Hit::Part::Nothing || hit.part == Hit::Part::Edge)
            return;
        const PictureBlock& block = m_picture.blocks[hit.block];
        const bool selected = emphasis == Emphasis::Selected;
        if (hit.part == Hit::Part::Header || !m_readable) {
            m_surface.outline(block.rect, cornerRadius,
                              {m_theme.accent, (selected ? 2 : 1.2) / std::min(m_viewport.zoom, 1.0)});
            return;
        }
        const Rect whole = m_picture.rectOf(hit);
        const Rect inner{whole.x + 2, whole.y, whole.width - 4, whole.height};
        m_surface.fill(inner, 4, selected ? m_theme.selection : m_theme.hover);
        if (selected)
            m_surface.outline(inner, 4, {m_theme.accent});
        if (hit.part == Hit::Part::Row)
            drawRow(m_picture.rows[hit.row]);
        else
            drawMore(block);
    }

private:
    void begin(std::string_view kind, std::size_t id, const Hit& hit)
    {
        m_surface.beginGroup([&] { return Group{fmt::format("{}-{}", kind, id), kind, m_picture.describe(hit)}; });
    }

    Colour colourOf(Trend trend) const { return trend == Trend::Fewer ? m_theme.fewer : m_theme.hotCall; }

    Point entranceOf(const PictureEdge& edge) const
    {
        const Rect& rect = edge.toRow ? m_picture.rows[*edge.toRow].rect : m_picture.blocks[edge.toBlock].header;
        return {rect.x, rect.centre().y};
    }

    std::array<Point, 4> wholeWayOf(const PictureEdge& stub) const
    {
        constexpr double swing = 120;
        const Point start = stub.curve.front();
        const Point end = entranceOf(stub);
        return {start, {start.x + swing, start.y}, {end.x - swing, end.y}, end};
    }

    /// A ring before each row that stubs lead to.
    void drawStubsInto(BlockIndex block)
    {
        const auto stubs = m_picture.stubsInto.find(block);
        HashSet<double> marked;
        for (const EdgeIndex edge : stubs == m_picture.stubsInto.end() ? std::span<const EdgeIndex>() : stubs->second) {
            if (const Point at = entranceOf(m_picture.edges[edge]); marked.insert(at.y).second)
                m_surface.outline({at.x - 8, at.y - 3.5, 7, 7}, 3.5, {m_theme.call, 1.4});
        }
    }

    Colour headerColour(const PictureBlock& block) const
    {
        if (block.folded && block.heat > 0)
            return mix(m_theme.block, m_theme.heat(block.heat), 0.7);
        const Colour colour = block.abstract ? m_theme.abstractHeader
                              : block.native ? m_theme.nativeHeader
                                             : m_theme.header;
        return block.neverRan ? mix(colour, m_theme.block, 0.5) : colour;
    }

    void drawLabel(const PictureEdge& edge, bool lit)
    {
        if (!edge.labelRect)
            return;
        const Colour line =
            edge.trend != Trend::None ? colourOf(edge.trend) : strokeOf(edge.style, edge.heat, false, m_theme).colour;
        m_surface.fill(*edge.labelRect, 3, m_theme.background);
        m_surface.text({edge.labelRect->x, edge.labelRect->centre().y}, edge.label, Face::Small,
                       lit ? m_theme.accent : mix(line, m_theme.text, 0.3));
    }

    void drawHeader(const PictureBlock& block, Colour colour)
    {
        const Rect& header = block.header;
        m_surface.fill(header, cornerRadius, colour);
        if (!block.folded)
            m_surface.fill({header.x, header.bottom() - cornerRadius, header.width, cornerRadius}, 0, colour);

        const Colour ink = block.neverRan ? m_theme.fadedText : block.native ? m_theme.mutedText : m_theme.text;
        const double x = header.x + padding;
        const double y = header.centre().y;
        const std::array closed{Point{x + 1, y - 3}, Point{x + 5.5, y}, Point{x + 1, y + 3}};
        const std::array open{Point{x, y - 2}, Point{x + 6, y - 2}, Point{x + 3, y + 2.5}};
        m_surface.polygon(block.folded ? closed : open, ink, {ink, 0.5});
        m_surface.text({x + foldMarkWidth, y}, block.title, Face::Title, ink);
        if (!block.tag.empty())
            m_surface.text({header.right() - padding - widthOf(block.tag, Face::Small), y + 0.7}, block.tag,
                           Face::Small, block.neverRan ? m_theme.fadedText : m_theme.mutedText);
    }

    void drawRow(const PictureRow& row)
    {
        const bool faded = row.faded;
        const Colour ink = faded ? m_theme.fadedText : row.native ? m_theme.mutedText : m_theme.text;
        const Face face = row.abstract ? Face::AbstractRow : Face::Row;
        const Point start{row.rect.x + padding, row.rect.centre().y};
        if (row.root)
            m_surface.fill({row.rect.x + 3, row.rect.y + 4, 3, row.rect.height - 8}, 1.5, m_theme.accent);
        m_surface.text(start, row.label, face, ink);
        if (const std::string marks = marksOf(row); !marks.empty())
            m_surface.text({start.x + widthOf(row.label, face) + markGap, start.y + 0.7}, marks, Face::Small,
                           faded ? m_theme.fadedText : m_theme.mutedText);
        if (row.figure.empty())
            return;
        const double width = pillWidth(row.figure);
        const bool isPlain =
            faded || !row.count || (m_picture.colouring == Colouring::Change && row.trend == Trend::None);
        const auto colourAt = [&](double heat) {
            return row.trend == Trend::Fewer ? mix(m_theme.block, m_theme.fewer, 0.15 + 0.4 * heat)
                                             : m_theme.heat(heat);
        };
        const Rect pill{row.rect.right() - pillPadding - width, start.y - 8, width, 16};
        // Calls pass through an abstract slot and do not end there, so its pill is hollow.
        if (!isPlain && row.abstract)
            m_surface.outline(pill.grown(-0.6), 7.4, {colourAt(std::max(row.heat, 0.4)), 1.2});
        else if (!isPlain)
            m_surface.fill(pill, 8, colourAt(row.heat));
        m_surface.text({pill.centre().x - widthOf(row.figure, Face::Number) / 2, start.y}, row.figure, Face::Number,
                       faded ? m_theme.fadedText : m_theme.text);
    }

    void drawMore(const PictureBlock& block)
    {
        m_surface.text({block.more->x + padding, block.more->centre().y}, moreLabel(block.moreRows), Face::Number,
                       m_theme.accent);
    }

    /// From afar a block is its heat and, where that fits, its name at a size that can be read.
    void drawDistantBlock(const PictureBlock& block)
    {
        const double pixel = 1 / m_viewport.zoom;
        const Rect& rect = block.rect;
        if (rect.height < 4 * pixel) {
            m_surface.fill({rect.x, rect.y, std::max(rect.width, pixel), std::max(rect.height, pixel)}, 0,
                           mix(m_theme.border, m_theme.hotCall, block.heat));
            return;
        }
        m_surface.fill(rect, 0, block.heat > 0 ? m_theme.heat(block.heat) : headerColour(block));
        m_surface.outline(rect, 0, {m_theme.border, 0});

        constexpr double pixelsPerLetter = 5.6;
        const auto letters = static_cast<std::size_t>(rect.width / pixel / pixelsPerLetter);
        if (letters < 6 || rect.height < 9 * pixel)
            return;
        const std::string name = shortName(block.header.height > 0 ? block.title : block.name, letters);
        const double width = widthOf(name, Face::Small);
        const double scale = std::min(pixel, (rect.width - 4 * pixel) / width);
        m_surface.text({rect.centre().x - width * scale / 2, rect.y + std::min(rect.height / 2, 10 * pixel)}, name,
                       Face::Small, block.neverRan ? m_theme.fadedText : m_theme.text, scale);
    }

    Surface& m_surface;
    const Picture& m_picture;
    const Theme& m_theme;
    Viewport m_viewport;
    bool m_readable;
};

} // namespace

void drawPicture(Surface& surface, const Picture& picture, const Theme& theme, const Viewport& viewport,
                 const std::stop_token& stop)
{
    const Visible visible = picture.within(viewport.area.grown(labelReach));
    Drawer drawer(surface, picture, theme, viewport);
    drawer.drawFrames();
    if (viewport.zoom >= leastZoomForEdges || picture.frames.empty())
        drawer.drawEdges(visible.edges, false, stop);
    for (const BlockIndex block : visible.blocks) {
        if (stop.stop_requested())
            return;
        drawer.drawBlock(block);
    }
    drawer.drawFrameNames();
}

void drawBlock(Surface& surface, const Picture& picture, const Theme& theme, double zoom, BlockIndex block)
{
    Drawer(surface, picture, theme, {picture.blocks[block].rect, zoom}).drawBlock(block);
}

void drawEmphasis(Surface& surface, const Picture& picture, const Theme& theme, const Viewport& viewport,
                  const Hit& hit, Emphasis emphasis)
{
    Drawer(surface, picture, theme, viewport).light(hit, emphasis);
}

} // namespace arcscope
