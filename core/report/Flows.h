#pragma once

#include "core/graph/ControlFlow.h"
#include "core/graph/Program.h"

namespace arcscope {

/// What the runs did within a function, added up. Where only some of them can tell, the counts are estimates.
std::optional<FunctionFlow> flowOf(std::span<const Run* const> runs, NodeId node);

/// The line that names a block: its first in the function's own file.
std::optional<Position> startOf(const BasicBlock& block, const Node& function);

/// How often each line of a function ran: as often as the busiest of its blocks.
std::map<Position, Count> lineCountsOf(const FunctionFlow& flow);

/// The way to get such counts, for a message.
inline constexpr std::string_view howToCountEdges =
    "Build the program with arcscope-cc --arcscope-edges, run it, and add the profile that it writes to the inputs.";

} // namespace arcscope
