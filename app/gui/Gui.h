#pragma once

#include "core/graph/Program.h"

#include <algorithm>
#include <array>
#include <cstdlib>
#include <functional>

namespace arcscope {

struct ViewOptions;

/// What to open, and where to look first.
struct OpenRequest {
    std::vector<std::filesystem::path> inputs; ///< with none, the window shows its welcome page
    /// Gives the first view once the inputs are loaded, on a worker thread. If it throws Error, the window shows
    /// the message and the opening view.
    std::function<ViewOptions(const Program&)> firstView;

    std::optional<std::filesystem::path> baseline;
};

/// Whether the environment names a place to show a window.
inline bool hasDisplay()
{
    return std::ranges::any_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, [](const char* name) {
        const char* value = std::getenv(name);
        return value && *value;
    });
}

/// Shows the window until the user closes it, and returns the exit status. Throws Error when there is no display.
int runWindow(const OpenRequest& request);

} // namespace arcscope
