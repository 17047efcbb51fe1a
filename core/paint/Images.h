#pragma once

#include "core/paint/Picture.h"
#include "core/paint/Theme.h"
#include "core/support/Files.h"

// A picture as a file: the window's drawing, with its legend, summary and notices below it. None needs a display.

namespace arcscope {

void writeSvg(const Picture& picture, const Sink& sink, const Theme& theme = Theme::light());

/// Two pixels to a unit, or fewer for a large picture. Throws Error when its text would be too small to read.
void writePng(const Picture& picture, const Sink& sink, const Theme& theme = Theme::light());

/// One page of the picture's shape.
void writePdf(const Picture& picture, const Sink& sink, const Theme& theme = Theme::light());

} // namespace arcscope
