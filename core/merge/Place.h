#pragma once

#include "core/merge/Observations.h"

namespace arcscope {

/// Puts one run's observations on the graph: each arc on the edges and slots that it travels along, and on the
/// function that it enters. An arc that several edges explain is shared among them, as an estimate.
Counts placeCounts(const Graph& graph, Observations observed);

} // namespace arcscope
