#pragma once

#include "core/paint/QtSurface.h"
#include "core/paint/Theme.h"

namespace arcscope {

/// Dresses every widget of the application in the colours of the drawing.
void applyTheme(const Theme& theme);
const Theme& currentTheme();

enum class ThemeChoice : std::uint8_t { System, Light, Dark };

ThemeChoice themeChoice();
void setThemeChoice(ThemeChoice choice);

/// The one that the user chose, or else the one that suits the system's colours. Apply it next.
const Theme& preferredTheme();

} // namespace arcscope
