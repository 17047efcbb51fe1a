#pragma once

#include "core/paint/Geometry.h"
#include "core/paint/Theme.h"
#include "core/paint/Type.h"

#include <functional>

namespace arcscope {

struct Stroke {
    Colour colour{};
    double width = 1;           ///< 0 for the quickest line, one pixel wide at any zoom
    std::vector<double> dashes; ///< lengths on and off; empty for a solid line
};

/// A part of the picture, for surfaces that keep its structure.
struct Group {
    std::string id;
    std::string_view kind;
    std::string title;
};

/// What a picture is drawn on. The window and every file get the same calls.
class Surface {
public:
    virtual ~Surface() = default;

    virtual void fill(const Rect& rect, double radius, Colour colour) = 0;
    virtual void outline(const Rect& rect, double radius, const Stroke& stroke) = 0;
    virtual void curve(std::span<const Point> beziers, const Stroke& stroke) = 0;
    virtual void polygon(std::span<const Point> corners, Colour fill, const Stroke& stroke) = 0;

    /// `start` is the left end, halfway up the capitals.
    virtual void text(Point start, std::string_view text, Face face, Colour colour, double scale = 1) = 0;

    /// The group is made only by a surface that keeps it.
    virtual void beginGroup(const std::function<Group()>& /*describe*/) {}
    virtual void endGroup() {}

protected:
    static double baselineBelowMiddle(Face face) { return 0.36 * specOf(face).size; }
};

} // namespace arcscope
