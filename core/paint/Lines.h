#pragma once

#include "core/paint/Picture.h"
#include "core/paint/Surface.h"

// How edges look, in the picture and in its legend. Dashes and heads tell the styles apart; colour only adds to that.

namespace arcscope {

Stroke strokeOf(EdgeStyle style, double heat, bool faded, const Theme& theme);

/// The curve with the style's head at its end.
void drawArrow(Surface& surface, std::span<const Point> curve, EdgeStyle style, const Stroke& stroke,
               const Theme& theme);

} // namespace arcscope
