#pragma once

#include "core/layout/Grid.h"

namespace arcscope::layout {

/// Has Graphviz's dot order and place the cells. It runs in a process of its own, since it can neither be stopped
/// nor trusted not to crash.
Tops arrangeWithDot(const Grid& grid, const std::stop_token& stop);

} // namespace arcscope::layout
