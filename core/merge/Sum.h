#pragma once

#include "core/graph/Counts.h"

namespace arcscope {

/// Two runs on one graph, added up. What only one of them knows is a lower bound, and so an estimate.
Counts sumOf(const Counts& left, const Counts& right);

/// Sorts arcs by their ends, and adds up those of one pair.
void combineArcs(std::vector<Arc>& arcs);

} // namespace arcscope
