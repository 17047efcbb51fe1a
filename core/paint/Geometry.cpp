#include "core/paint/Geometry.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace arcscope {
namespace {

Point between(Point from, Point to, double share)
{
    return {from.x + (to.x - from.x) * share, from.y + (to.y - from.y) * share};
}

Point pointOn(std::span<const Point> piece, double t)
{
    const Point middle = between(piece[1], piece[2], t);
    return between(between(between(piece[0], piece[1], t), middle, t),
                   between(middle, between(piece[2], piece[3], t), t), t);
}

double distanceToSegment(Point point, Point from, Point to)
{
    const double dx = to.x - from.x;
    const double dy = to.y - from.y;
    const double square = dx * dx + dy * dy;
    const double share = square > 0 ? ((point.x - from.x) * dx + (point.y - from.y) * dy) / square : 0;
    return distance(point, between(from, to, std::clamp(share, 0.0, 1.0)));
}

} // namespace

double distance(Point from, Point to)
{
    return std::sqrt((to.x - from.x) * (to.x - from.x) + (to.y - from.y) * (to.y - from.y));
}

Point towards(Point from, Point to, double length)
{
    const double whole = distance(from, to);
    return whole > 0 ? between(from, to, length / whole) : from;
}

Rect boundsOf(std::span<const Point> points)
{
    const auto [left, right] = std::ranges::minmax(points, {}, &Point::x);
    const auto [top, bottom] = std::ranges::minmax(points, {}, &Point::y);
    return {left.x, top.y, right.x - left.x, bottom.y - top.y};
}

Rect united(const Rect& left, const Rect& right)
{
    const double x = std::min(left.x, right.x);
    const double y = std::min(left.y, right.y);
    return {x, y, std::max(left.right(), right.right()) - x, std::max(left.bottom(), right.bottom()) - y};
}

std::vector<Point> flattened(std::span<const Point> curve, double tolerance)
{
    std::vector<Point> line{curve.front()};
    for (std::size_t start = 0; start + 3 < curve.size(); start += 3) {
        const auto piece = curve.subspan(start, 4);
        const double bulge =
            std::max(distanceToSegment(piece[1], piece[0], piece[3]), distanceToSegment(piece[2], piece[0], piece[3]));
        // A chord's error falls with the square of the number of chords.
        const int steps = static_cast<int>(std::ceil(1.5 * std::sqrt(bulge / tolerance)));
        for (int step = 1; step < steps; ++step)
            line.push_back(pointOn(piece, static_cast<double>(step) / steps));
        line.push_back(piece[3]);
    }
    return line;
}

double distanceToLine(Point point, std::span<const Point> line)
{
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t i = 1; i < line.size(); ++i)
        least = std::min(least, distanceToSegment(point, line[i - 1], line[i]));
    return least;
}

bool crosses(std::span<const Point> line, const Rect& rect)
{
    for (std::size_t i = 1; i < line.size(); ++i) {
        if (!boundsOf(line.subspan(i - 1, 2)).intersects(rect))
            continue;
        // The segment's own normal is the only axis left that could separate the two.
        const Point normal{line[i].y - line[i - 1].y, line[i - 1].x - line[i].x};
        const double offset = normal.x * (rect.centre().x - line[i].x) + normal.y * (rect.centre().y - line[i].y);
        if (2 * std::abs(offset) <= std::abs(normal.x) * rect.width + std::abs(normal.y) * rect.height)
            return true;
    }
    return false;
}

} // namespace arcscope
