#pragma once

#include "core/paint/Surface.h"

#include <QColor>
#include <QFont>

class QPainter;

namespace arcscope {

QColor toQt(Colour colour);

/// Draws through a painter, under the transform that it has when this is made.
class QtSurface : public Surface {
public:
    explicit QtSurface(QPainter& painter);

    void fill(const Rect& rect, double radius, Colour colour) override;
    void outline(const Rect& rect, double radius, const Stroke& stroke) override;
    void curve(std::span<const Point> beziers, const Stroke& stroke) override;
    void polygon(std::span<const Point> corners, Colour fill, const Stroke& stroke) override;
    void text(Point start, std::string_view text, Face face, Colour colour, double scale = 1) override;

private:
    void setPen(const Stroke& stroke);

    QPainter& m_painter;
    double m_zoom;
    Rect m_sight; ///< what the device shows, with room for the width of a line
    std::array<QFont, faceCount> m_fonts;
};

} // namespace arcscope
