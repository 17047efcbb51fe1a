#pragma once

#include "core/graph/Counts.h"

namespace arcscope {

/// Passes self times up the arcs, taking every call to a function to cost the same.
///
/// Functions that reach each other form a cycle, whose time is pooled and shared among the calls from outside it.
/// A member gets its own time with that of its callees outside the cycle, or, if that is more, the share of the pool
/// that entered through it. Arcs that count 0 share a function's time only when no other arc leads to it.
IdVector<NodeId, std::optional<Time>> estimateInclusiveTimes(const Counts& counts);

} // namespace arcscope
