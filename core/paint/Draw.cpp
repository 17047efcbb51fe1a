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
            Stroke stroke = strokeOf(edge.style, edge.heat, neverRan(edge.source.count), m_theme);
            if (lit)
                stroke.colour = mix(m_theme.accent, m_theme.background, neverRan(edge.source.count) ? 0.35 : 0);
            else if (hairlines)
                stroke.colour = mix(m_theme.background, stroke.colour, 0.55 + 0.45 * edge.heat);
            if (hairlines)
                stroke.width = 0;
            else if (lit)
                stroke.width += 0.7;
            begin(fmt::format("edge-{}", indexOf(index)), "edge", {.part = Hit::Part::Edge, .edge = index});
            if (hairlines && !m_readable)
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
        begin(fmt::format("block-{}", indexOf(block.block)), "block", {.part = Hit::Part::Header, .block = index});
        m_surface.fill(block.rect, cornerRadius, m_theme.block);
        if (block.header.height > 0)
            drawHeader(block, headerColour(block));
        for (const RowIndex row : block.rows) {
            if (!m_picture.rows[row].rect.intersects(m_viewport.area))
                continue;
            begin(fmt::format("function-{}", indexOf(m_picture.rows[row].node)), "function",
                  {.part = Hit::Part::Row, .block = index, .row = row});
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

    void light(const Hit& hit, Emphasis emphasis)
    {
        drawEdges(m_picture.edgesAt(hit), true);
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
    void begin(const std::string& id, std::string_view kind, const Hit& hit)
    {
        m_surface.beginGroup([&] { return Group{id, kind, m_picture.describe(hit)}; });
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
        const Colour line = strokeOf(edge.style, edge.heat, false, m_theme).colour;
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
        const bool faded = neverRan(row.count);
        const Colour ink = faded ? m_theme.fadedText : row.native ? m_theme.mutedText : m_theme.text;
        const Face face = row.abstract ? Face::AbstractRow : Face::Row;
        const Point start{row.rect.x + padding, row.rect.centre().y};
        if (row.root)
            m_surface.fill({row.rect.x + 3, row.rect.y + 4, 3, row.rect.height - 8}, 1.5, m_theme.accent);
        m_surface.text(start, row.label, face, ink);
        if (const std::string marks = marksOf(row); !marks.empty())
            m_surface.text({start.x + widthOf(row.label, face) + markGap, start.y + 0.7}, marks, Face::Small,
                           faded ? m_theme.fadedText : m_theme.mutedText);
        if (!row.count)
            return;

        const double width = pillWidth(*row.count);
        const Rect pill{row.rect.right() - pillPadding - width, start.y - 8, width, 16};
        // Calls pass through an abstract slot and do not end there, so its pill is hollow.
        if (!faded && row.abstract)
            m_surface.outline(pill.grown(-0.6), 7.4, {m_theme.heat(std::max(row.heat, 0.4)), 1.2});
        else if (!faded)
            m_surface.fill(pill, 8, m_theme.heat(row.heat));
        const std::string number = shortCount(*row.count);
        m_surface.text({pill.centre().x - widthOf(number, Face::Number) / 2, start.y}, number, Face::Number,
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
    drawer.drawEdges(visible.edges, false, stop);
    for (const BlockIndex block : visible.blocks) {
        if (stop.stop_requested())
            return;
        drawer.drawBlock(block);
    }
}

void drawEmphasis(Surface& surface, const Picture& picture, const Theme& theme, const Viewport& viewport,
                  const Hit& hit, Emphasis emphasis)
{
    Drawer(surface, picture, theme, viewport).light(hit, emphasis);
}

} // namespace arcscope
