#pragma once

#include "core/flow/Flow.h"

namespace arcscope::flow {

/// The control flow of a function. Blocks are numbered from 0, the entry.
struct Shape {
    struct Jump {
        std::uint32_t from = 0;
        std::uint32_t to = 0;
    };

    /// For each block, whether it may be left more or less often than it is entered: it returns, or it makes a call
    /// that may throw, exit, or come back twice.
    std::vector<std::uint8_t> open;
    std::vector<Jump> jumps;

    // The edges of networkOf.
    static EdgeId entry() { return EdgeId{0}; }
    static EdgeId body(std::size_t block) { return static_cast<EdgeId>(1 + block); }
    EdgeId jump(std::size_t index) const { return body(open.size() + index); }
};

/// Each block is an edge. That of an open block leads outside, and one more, after the jumps, comes back from there.
Network networkOf(const Shape& shape);

} // namespace arcscope::flow
