#pragma once

#include "core/graph/Program.h"

// What a profile says, by node and in no particular format. Every reader gives this, and common code does the rest.

namespace arcscope {

/// How a call was made, where the profile tells. It chooses among the edges that could explain an arc.
enum class Route : std::uint8_t {
    Unknown,
    Direct,
    Dispatched,
    Counted, ///< dispatched, by calls that a StrayCall has put on their edge already
};

struct ObservedArc {
    std::optional<NodeId> from; ///< empty when the caller was not watched
    NodeId to{};                ///< the function really entered
    Count count;
    Route route = Route::Unknown;
    std::optional<Position> site; ///< of the call, where the profile tells
};

/// Dispatched calls whose target has no name. They count on their edge, and make no arc.
struct StrayCall {
    NodeId from{};
    std::optional<Position> site;
    Count count;
};

struct ObservedNode {
    /// The arcs into it hold every entry, so with none it did not run. Where some may be missing, add an arc with
    /// the count `unrecorded`.
    bool watched = false;
    /// The arcs out of it hold every call to a watched function, with the same exception.
    bool callsWatched = false;
    /// So they do for calls to functions that are not watched.
    bool outsideCallsWatched = false;
    /// Its arcs and stray calls together hold every dispatched call that it made.
    bool dispatchesCounted = false;
    /// It changed after the run. Its own numbers, and the arcs out of it, are set aside.
    bool stale = false;
    /// For a profile that counts entries itself. Otherwise they are the sum of the arcs.
    std::optional<Count> entries;
    std::optional<Time> selfTime;
    /// When a profile gives this for no function, it is estimated from self times and arcs.
    std::optional<Time> inclusiveTime;
};

struct Observations {
    /// In any order; those of one pair add up. An exact 0 says that the call did not happen.
    std::vector<ObservedArc> arcs;
    std::vector<StrayCall> strayCalls;
    IdVector<NodeId, ObservedNode> nodes; ///< nothing is known of those past its end
    std::string timeUnit{secondsUnit};
    std::uint64_t records = 0;
    std::uint64_t matchedRecords = 0;
    std::shared_ptr<const ControlFlow> controlFlow;
    std::shared_ptr<const Trace> trace;

    ObservedNode& of(NodeId node)
    {
        if (!nodes.has(node))
            nodes.resize(indexOf(node) + 1);
        return nodes[node];
    }
};

} // namespace arcscope
