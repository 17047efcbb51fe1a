#pragma once

#include "core/select/Walk.h"

namespace arcscope::selection {

/// Where a view starts when the user names no root: at `main`, or failing that at the few uncalled functions that
/// lead to most.
std::vector<NodeId> startingPoints(const Walk& walk);

/// The roots and as many of the functions around them as can be read at once, in the order that calls reach them.
NodeList neighbourhood(const Walk& walk, const Blocks& blocks, std::span<const NodeId> roots);

} // namespace arcscope::selection
