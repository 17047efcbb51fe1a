#pragma once

#include "core/request/Request.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>

namespace arcscope {

/// Whether the environment names a place to show a window.
inline bool hasDisplay()
{
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, [](const char* name) {
        const char* value = std::getenv(name);
        return value && *value;
    });
}

/// Shows the window until the user closes it, and returns the exit status. With no inputs it shows its welcome page.
/// Throws Error when there is no display.
int runWindow(const Request& request);

} // namespace arcscope
