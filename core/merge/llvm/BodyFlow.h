#pragma once

#include "core/merge/Charts.h"
#include "core/merge/llvm/Derivation.h"

namespace arcscope {

/// What is known of one call in a body.
struct CallState {
    bool escapes = false; ///< in this run, it may have come back more or less often than it was made
    std::optional<Count> count;
};

struct BodyFlow {
    ChartCounts chart;
    std::vector<std::optional<Count>> calls;
};

/// Solves a body that has a map. `calls` are those of its steps, in order.
BodyFlow solveBody(const MeasuredBody& body, std::optional<Count> entries, std::span<const CallState> calls);

} // namespace arcscope
