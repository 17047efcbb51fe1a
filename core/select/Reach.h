#pragma once

#include "core/select/Walk.h"

namespace arcscope::selection {

/// The roots and all that is drawn within `depth` calls of them, nearest first. Hidden code adds no depth.
NodeList reach(const Walk& walk, std::span<const NodeId> roots, Direction direction, std::optional<unsigned> depth);

/// `main`, if the options let it be followed.
std::vector<NodeId> mainFunctions(const Walk& walk);

/// The followed functions that no other one calls, or all followed functions if there are none such.
std::vector<NodeId> uncalledFunctions(const Walk& walk);

/// All that the options ask for around the roots, callers first. With no roots, depths or path, all that they allow.
NodeList everythingAskedFor(const Walk& walk, std::span<const NodeId> roots);

} // namespace arcscope::selection
