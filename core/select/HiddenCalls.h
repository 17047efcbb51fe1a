#pragma once

#include "core/select/Walk.h"

namespace arcscope::selection {

/// An edge from `caller` to each shown function that it reaches through hidden code alone, in the order of their ids.
/// An edge has a count only where arithmetic gives it exactly: where no one else runs the hidden code on the way.
std::vector<ViewEdge> hiddenCalls(const Walk& walk, const NodeList& shown, NodeId caller);

} // namespace arcscope::selection
