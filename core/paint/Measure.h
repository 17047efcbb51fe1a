#pragma once

#include "core/paint/Figures.h"

namespace arcscope {

using SelfCalls = HashMap<NodeId, ViewEdge>;

/// Adds a block and its rows to the picture, with their text and sizes, and with the block's corner at (0, 0).
/// `part` is "2 of 3" for a piece of a block, and otherwise empty.
void addBlock(Picture& picture, const Graph& graph, const Figures& figures, const Block& block, const ViewBlock& shown,
              const std::string& part, const SelfCalls& selfCalls);

} // namespace arcscope
