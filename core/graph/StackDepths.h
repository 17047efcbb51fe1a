#pragma once

#include "core/graph/Graph.h"

namespace arcscope {

/// Why a depth is only a lower bound. Each names a function at fault, among all that can be called from here.
struct StackDoubts {
    std::optional<NodeId> recursion;      ///< on a cycle of calls, of which less than one round is counted
    std::optional<NodeId> dynamicFrame;   ///< its frame grows at run time: `alloca`, or an array of variable length
    std::optional<NodeId> unresolvedCall; ///< it calls through a pointer whose targets are not known

    bool any() const { return recursion || dynamicFrame || unresolvedCall; }
};

enum class FrameId : std::uint32_t {};

/// The stack that one piece of a function's machine code needs, in bytes.
struct StackFrame {
    NodeId node{};
    std::uint64_t size = 0;      ///< of its own frame
    std::uint64_t depth = 0;     ///< of the deepest chain of calls that starts here, its own frame included
    std::optional<FrameId> next; ///< on that chain. Where it is a tail call, `depth` is the same there.
    StackDoubts doubts;
};

/// Worst-case stack use, read from machine code. An interrupt handler's depth comes on top of what it interrupts.
struct StackDepths {
    /// A function has several where the compiler made clones or variants, and none where it was only inlined.
    IdVector<FrameId, StackFrame> frames;
    IdVector<NodeId, std::optional<FrameId>> deepest; ///< of each function's frames
    std::vector<NodeId> roots; ///< `main`, and the functions that no other is known to call; deepest first

    /// Null when the function has no machine code of its own.
    const StackFrame* of(NodeId node) const
    {
        return deepest.has(node) && deepest[node] ? &frames[*deepest[node]] : nullptr;
    }

    /// The deepest chain of calls, starting with the function itself.
    std::vector<StackFrame> pathFrom(NodeId node) const
    {
        std::vector<StackFrame> path;
        for (const StackFrame* at = of(node); at != nullptr; at = at->next ? &frames[*at->next] : nullptr)
            path.push_back(*at);
        return path;
    }
};

} // namespace arcscope
