#include "app/gui/canvas/Overlays.h"

#include "core/paint/QtSurface.h"

#include <QPainter>

#include <cmath>

namespace arcscope {
namespace {

constexpr double inset = 12;
constexpr double padding = 7;
constexpr Size largestMap{150, 104};
constexpr Size smallestMap{70, 44};

Size widgetSize(const Viewport& viewport)
{
    return {viewport.area.width * viewport.zoom, viewport.area.height * viewport.zoom};
}

} // namespace

Overlays::Overlays(const Picture& picture, const Theme& theme)
    : m_picture(picture), m_theme(theme), m_legend(picture),
      m_scale(std::min(largestMap.width / (picture.bounds.width + 1), largestMap.height / (picture.bounds.height + 1))),
      m_minimapSize{std::ceil(std::max(picture.bounds.width * m_scale, smallestMap.width) + 2 * padding),
                    std::ceil(std::max(picture.bounds.height * m_scale, smallestMap.height) + 2 * padding)}
{
}

double Overlays::legendWidth(double width) const
{
    return width - m_minimapSize.width - 3 * inset - 2 * padding;
}

double Overlays::legendHeight(double width) const
{
    return m_picture.ofCalls ? m_legend.sizeWithin(legendWidth(width)).height + inset : 0;
}

std::optional<Rect> Overlays::minimapRect(const Viewport& viewport) const
{
    const Size widget = widgetSize(viewport);
    const Rect both = united(viewport.area, m_picture.bounds);
    const bool allInSight = both.width <= viewport.area.width + 1 && both.height <= viewport.area.height + 1;
    if (allInSight || widget.width < 3 * largestMap.width || widget.height < 2 * largestMap.height)
        return {};
    return Rect{std::round(widget.width - inset - m_minimapSize.width),
                std::round(widget.height - inset - m_minimapSize.height), m_minimapSize.width, m_minimapSize.height};
}

Rect Overlays::onMinimap(const Rect& rect) const
{
    const Point middle = m_picture.bounds.centre();
    return {(rect.x - middle.x) * m_scale + m_minimapSize.width / 2,
            (rect.y - middle.y) * m_scale + m_minimapSize.height / 2, rect.width * m_scale, rect.height * m_scale};
}

bool Overlays::minimapContains(QPointF position, const Viewport& viewport) const
{
    const auto map = minimapRect(viewport);
    return map && map->contains({position.x(), position.y()});
}

Point Overlays::pointOnMinimap(QPointF position, const Viewport& viewport) const
{
    const Point middle = m_picture.bounds.centre();
    const auto map = minimapRect(viewport);
    if (!map)
        return middle;
    return {middle.x + (position.x() - map->centre().x) / m_scale,
            middle.y + (position.y() - map->centre().y) / m_scale};
}

QImage Overlays::renderMinimap(double pixelRatio) const
{
    QImage image((QSizeF(m_minimapSize.width, m_minimapSize.height) * pixelRatio).toSize(),
                 QImage::Format_ARGB32_Premultiplied);
    image.setDevicePixelRatio(pixelRatio);
    image.fill(Qt::transparent);
    QPainter painter(&image);
    QtSurface surface(painter);
    const Rect frame = Rect{0, 0, m_minimapSize.width, m_minimapSize.height}.grown(-0.5);
    const Colour cold = mix(m_theme.border, m_theme.block, 0.4);
    surface.fill(frame, 5, m_theme.block);
    surface.outline(frame, 5, {cold});
    for (const PictureBlock& block : m_picture.blocks) {
        const Rect rect = onMinimap(block.rect);
        surface.fill({rect.x, rect.y, std::max(rect.width, 1.0), std::max(rect.height, 1.0)}, 0,
                     block.heat > 0.5 ? m_theme.heat(block.heat) : cold);
    }
    return image;
}

void Overlays::paint(QPainter& painter, const Viewport& viewport)
{
    QtSurface surface(painter);
    const Size widget = widgetSize(viewport);
    const Size legend = m_legend.sizeWithin(legendWidth(widget.width));
    if (m_picture.ofCalls && legend.height > 0 && legend.height < widget.height / 3) {
        const Point corner{inset + padding, std::round(widget.height - inset - legend.height)};
        const Rect card{inset + 0.5, corner.y - 2.5, std::round(legend.width) + 2 * padding, legend.height + 5};
        surface.fill(card, 5, m_theme.background);
        surface.outline(card, 5, {mix(m_theme.border, m_theme.background, 0.75)});
        m_legend.draw(surface, m_theme, corner, legendWidth(widget.width));
    }

    const auto map = minimapRect(viewport);
    if (!map)
        return;
    const double pixelRatio = painter.device()->devicePixelRatioF();
    if (m_minimap.isNull() || m_minimap.devicePixelRatio() != pixelRatio)
        m_minimap = renderMinimap(pixelRatio);
    painter.translate(map->x, map->y);
    painter.drawImage(0, 0, m_minimap);
    const Rect seen = onMinimap(viewport.area).grown(1);
    const QRectF within =
        QRectF(seen.x, seen.y, seen.width, seen.height) & QRectF(2, 2, map->width - 4, map->height - 4);
    surface.outline({within.x(), within.y(), within.width(), within.height()}, 2, {m_theme.accent, 1.2});
}

} // namespace arcscope
