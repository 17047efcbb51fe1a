#pragma once

#include "core/layout/Layout.h"

#include <span>

namespace arcscope {

struct Rect {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;

    double right() const { return x + width; }
    double bottom() const { return y + height; }
    Point centre() const { return {x + width / 2, y + height / 2}; }

    /// With a margin on every side; a negative one shrinks it.
    Rect grown(double margin) const { return {x - margin, y - margin, width + 2 * margin, height + 2 * margin}; }

    bool contains(Point point) const { return point.x >= x && point.x < right() && point.y >= y && point.y < bottom(); }
    bool intersects(const Rect& other) const
    {
        return x < other.right() && other.x < right() && y < other.bottom() && other.y < bottom();
    }

    bool operator==(const Rect&) const = default;
};

double distance(Point from, Point to);

/// The point at `length` from `from`, on the way to `to`.
Point towards(Point from, Point to, double length);

/// The smallest rectangle around one or more points.
Rect boundsOf(std::span<const Point> points);
Rect united(const Rect& left, const Rect& right);

/// A curve is cubic Béziers: the start, then two controls and an end for each piece. This is a polyline close to it.
std::vector<Point> flattened(std::span<const Point> curve, double tolerance = 0.5);

double distanceToLine(Point point, std::span<const Point> line);
bool crosses(std::span<const Point> line, const Rect& rect);

} // namespace arcscope
