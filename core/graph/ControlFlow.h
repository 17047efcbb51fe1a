#pragma once

#include "core/graph/Counts.h"

#include <map>

// What a run did within functions.

namespace arcscope {

enum class BasicBlockId : std::uint32_t {};

struct BasicBlock {
    std::vector<Position> lines; ///< sorted; empty without debug information
    std::optional<Count> count;  ///< times entered
};

struct FlowEdge {
    BasicBlockId from{};
    BasicBlockId to{};
    std::string label; ///< such as "true", "case 3" or "unwind"; empty for a plain jump
    std::optional<Count> count;
};

struct FunctionFlow {
    IdVector<BasicBlockId, BasicBlock> blocks; ///< the first is the entry
    std::vector<FlowEdge> edges;
};

/// Where `more` is null or has another shape, the sums become estimates.
void addFlow(FunctionFlow& sum, const FunctionFlow* more);

struct ControlFlow {
    std::map<NodeId, FunctionFlow> functions;
};

} // namespace arcscope
