#include "core/paint/QtSurface.h"

#include <QPainter>
#include <QPainterPath>

namespace arcscope {
namespace {

QPointF toQt(Point point)
{
    return {point.x, point.y};
}

QRectF toQt(const Rect& rect)
{
    return {rect.x, rect.y, rect.width, rect.height};
}

QPolygonF toQt(std::span<const Point> points)
{
    QPolygonF polygon;
    polygon.reserve(std::ssize(points));
    for (const Point point : points)
        polygon.append(toQt(point));
    return polygon;
}

} // namespace

QColor toQt(Colour colour)
{
    return QColor::fromRgb(static_cast<QRgb>(colour));
}

QtSurface::QtSurface(QPainter& painter) : m_painter(painter), m_zoom(painter.transform().m11())
{
    const QRectF sight = painter.transform().inverted().mapRect(QRectF(painter.window()));
    m_sight = Rect{sight.x(), sight.y(), sight.width(), sight.height()}.grown(4);
    for (const Face face : IdRange<Face>{faceCount})
        m_fonts[indexOf(face)] = fontOf(face);
}

void QtSurface::setPen(const Stroke& stroke)
{
    QPen pen(toQt(stroke.colour), stroke.width, Qt::SolidLine, Qt::FlatCap, Qt::MiterJoin);
    if (!stroke.dashes.empty()) {
        QList<qreal> pattern;
        for (const double length : stroke.dashes)
            pattern.append(stroke.width > 0 ? length / stroke.width : std::max(length * m_zoom, 1.0));
        pen.setDashPattern(pattern);
    }
    m_painter.setRenderHint(QPainter::Antialiasing, stroke.width > 0);
    m_painter.setPen(pen);
    m_painter.setBrush(Qt::NoBrush);
}

void QtSurface::fill(const Rect& rect, double radius, Colour colour)
{
    m_painter.setRenderHint(QPainter::Antialiasing, radius > 0);
    if (radius == 0) {
        m_painter.fillRect(toQt(rect), toQt(colour));
        return;
    }
    m_painter.setPen(Qt::NoPen);
    m_painter.setBrush(toQt(colour));
    m_painter.drawRoundedRect(toQt(rect), radius, radius);
}

void QtSurface::outline(const Rect& rect, double radius, const Stroke& stroke)
{
    setPen(stroke);
    m_painter.drawRoundedRect(toQt(rect), radius, radius);
}

void QtSurface::curve(std::span<const Point> beziers, const Stroke& stroke)
{
    setPen(stroke);
    // Qt would stroke all of a long edge before it clips any.
    const auto inSight = [&](std::span<const Point> piece) { return boundsOf(piece).intersects(m_sight); };
    while (beziers.size() > 4 && !inSight(beziers.first(4)))
        beziers = beziers.subspan(3);
    while (beziers.size() > 4 && !inSight(beziers.last(4)))
        beziers = beziers.first(beziers.size() - 3);

    if (stroke.width == 0) {
        m_painter.drawPolyline(toQt(flattened(beziers, 1 / m_zoom)));
        return;
    }
    QPainterPath path(toQt(beziers.front()));
    for (std::size_t i = 1; i + 2 < beziers.size(); i += 3)
        path.cubicTo(toQt(beziers[i]), toQt(beziers[i + 1]), toQt(beziers[i + 2]));
    m_painter.drawPath(path);
}

void QtSurface::polygon(std::span<const Point> corners, Colour fill, const Stroke& stroke)
{
    setPen(stroke);
    m_painter.setBrush(toQt(fill));
    m_painter.drawConvexPolygon(toQt(corners));
}

void QtSurface::text(Point start, std::string_view text, Face face, Colour colour, double scale)
{
    const QTransform before = m_painter.transform();
    m_painter.setTransform(QTransform(scale, 0, 0, scale, start.x, start.y), true);
    m_painter.setFont(m_fonts[indexOf(face)]);
    m_painter.setPen(toQt(colour));
    m_painter.drawText(QPointF(0, baselineBelowMiddle(face)), QString::fromUtf8(text));
    m_painter.setTransform(before);
}

} // namespace arcscope
