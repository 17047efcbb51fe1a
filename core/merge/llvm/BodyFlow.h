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
    std::vector<flow::Bound> bounds; ///< of each call, with Leaks::Ignored
};

/// What to make of calls that may never have come back.
enum class Leaks : std::uint8_t { Allowed, Ignored };

/// Solves a body that has a map. `calls` are those of its steps, in order.
BodyFlow solveBody(const MeasuredBody& body, std::optional<Count> entries, std::span<const CallState> calls,
                   Leaks leaks = Leaks::Allowed);

} // namespace arcscope
