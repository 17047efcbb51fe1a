#include "core/paint/Lines.h"

#include "core/paint/Metrics.h"

namespace arcscope {

Stroke strokeOf(EdgeStyle style, double heat, bool faded, const Theme& theme)
{
    const double width = faded ? 1 : 1.1 + 1.1 * heat * (1 + heat);
    constexpr double warm = 0.55;
    Stroke stroke{heat < warm ? theme.call : mix(theme.heatRamp.back(), theme.hotCall, (heat - warm) / (1 - warm)),
                  width};
    switch (style) {
    case EdgeStyle::Calls: break;
    case EdgeStyle::Implements: stroke = {theme.dispatch, width, {6, 3}}; break;
    case EdgeStyle::Overrides: stroke = {theme.dispatch, width + 0.3, {width + 0.3, 2.5}}; break;
    case EdgeStyle::ThroughHidden: stroke.dashes = {11, 3, 2, 3}; break;
    case EdgeStyle::Unexplained: stroke = {theme.warning, width, {7, 2, 1.5, 2, 1.5, 2}}; break;
    }
    if (faded)
        stroke.colour = mix(stroke.colour, theme.background, 0.6);
    return stroke;
}

void drawArrow(Surface& surface, std::span<const Point> curve, EdgeStyle style, const Stroke& stroke,
               const Theme& theme)
{
    // The last piece is straight. It ends under the head, so that a wide line does not blunt the tip.
    const Point lastStart = curve[curve.size() - 4];
    const Point tip = towards(curve.back(), lastStart, 1.2);
    const Point base = towards(curve.back(), lastStart, metrics::arrowLength);
    const Point end = distance(curve.back(), lastStart) > metrics::arrowLength ? base : lastStart;
    std::vector<Point> line(curve.begin(), curve.end() - 3);
    line.insert(line.end(), {lastStart, end, end});
    surface.curve(line, stroke);

    const double spread = (3 + 0.45 * stroke.width) / std::max(distance(tip, base), 1.0);
    const Point side{(tip.y - base.y) * spread, (base.x - tip.x) * spread};
    const Point widest = style == EdgeStyle::Unexplained ? towards(base, tip, distance(base, tip) / 2) : base;
    std::vector<Point> head{{widest.x + side.x, widest.y + side.y}, tip, {widest.x - side.x, widest.y - side.y}};
    if (style == EdgeStyle::Unexplained)
        head.push_back(base);
    const bool hollow = style == EdgeStyle::Implements || style == EdgeStyle::Overrides;
    surface.polygon(head, hollow ? theme.background : stroke.colour, {stroke.colour, std::min(stroke.width, 1.2)});
}

} // namespace arcscope
