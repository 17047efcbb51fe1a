#pragma once

#include "core/paint/QtSurface.h"
#include "core/paint/Theme.h"

namespace arcscope {

/// Dresses every widget of the application in the colours of the drawing.
void applyTheme(const Theme& theme);
const Theme& currentTheme();

} // namespace arcscope
