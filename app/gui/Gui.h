#pragma once

#include "core/graph/Program.h"

#include <functional>

namespace arcscope {

struct ViewOptions;

/// What to open, and where to look first.
struct OpenRequest {
    std::vector<std::filesystem::path> inputs; ///< with none, the window shows its welcome page
    /// Gives the first view once the inputs are loaded, on a worker thread. If it throws Error, the window shows
    /// the message and the opening view.
    std::function<ViewOptions(const Program&)> firstView;
};

/// Shows the window until the user closes it, and returns the exit status. Throws Error when there is no display.
int runWindow(const OpenRequest& request);

} // namespace arcscope
