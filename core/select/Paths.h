#pragma once

#include "core/select/Walk.h"

namespace arcscope::selection {

/// As many of the shortest ways from the roots to `goal` as can be read at once, in the order of the calls. If any way
/// ran, it holds only those that did. Empty when there is none.
NodeList shortestPaths(const Walk& walk, std::span<const NodeId> roots, NodeId goal);

/// From each root, the call that most work lies behind, and so on down. Above a root that the user chose, its most
/// frequent caller, and so on up.
NodeList hottestPath(const Walk& walk, std::span<const NodeId> roots);

/// The functions, with the slots by way of which one calls another.
NodeList withSlotsBetween(const Walk& walk, const std::set<NodeId>& functions);

} // namespace arcscope::selection
