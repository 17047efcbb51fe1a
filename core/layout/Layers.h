#pragma once

#include "core/layout/Layout.h"

namespace arcscope::layout {

using Layers = std::vector<std::vector<BoxId>>;

/// Each box lies after those that link to it, but for the links that close cycles. None is empty.
Layers assignLayers(const BoxGraph& graph);

} // namespace arcscope::layout
