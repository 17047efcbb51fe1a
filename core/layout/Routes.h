#pragma once

#include "core/layout/Grid.h"

namespace arcscope::layout {

/// Sets the columns side by side and draws the links: level through each column, in a curve across each gap, and
/// on an upright track beside the column where both ends lie in it.
Layout drawRoutes(const BoxGraph& graph, const Grid& grid, const Tops& tops, const LayoutOptions& options);

} // namespace arcscope::layout
