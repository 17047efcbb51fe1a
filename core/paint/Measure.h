#pragma once

#include "core/paint/Figures.h"

namespace arcscope {

using SelfCalls = HashMap<NodeId, ViewEdge>;

/// Adds a block and its rows to the picture, with their text and sizes, and with the block's corner at (0, 0).
void addBlock(Picture& picture, const Graph& graph, const Figures& figures, const Block& block, const ViewBlock& shown,
              const SelfCalls& selfCalls);

} // namespace arcscope
