#pragma once

#include "core/graph/Graph.h"

namespace arcscope {

/// From most to least certain. `Derived` is exact, by arithmetic.
enum class Basis : std::uint8_t { Measured, Derived, Estimated };

struct Count {
    std::uint64_t value = 0;
    Basis basis = Basis::Measured;

    bool operator==(const Count&) const = default;
};

inline bool isExact(const std::optional<Count>& count)
{
    return count && count->basis != Basis::Estimated;
}

inline bool isExactlyZero(const std::optional<Count>& count)
{
    return isExact(count) && count->value == 0;
}

/// The sum is as certain as its weaker part. It does not wrap: past 64 bits it stays at the top, as an estimate.
Count operator+(Count left, Count right);

/// The count of calls that may have happened unrecorded. Alone it reads as unknown; it turns a sum into an estimate.
inline constexpr Count unrecorded{0, Basis::Estimated};

/// An estimate of 0 says nothing, so it is unknown.
std::optional<Count> ifKnown(Count count);

/// A sum that lacks a part is only an estimate.
std::optional<Count> sumOf(std::optional<Count> left, std::optional<Count> right);

/// The unit of a profile that samples a clock. Others count events, such as "instructions".
inline constexpr std::string_view secondsUnit = "seconds";

/// Time, or whatever else a run spent. Its unit is that of the Counts that hold it.
struct Time {
    double amount = 0;
    Basis basis = Basis::Measured;

    bool operator==(const Time&) const = default;
};

Time operator+(Time left, Time right);

/// What a run did: `from` entered `to`. A dispatched call's arc ends at the function really entered.
struct Arc {
    std::optional<NodeId> from; ///< empty when the caller was not watched
    NodeId to{};
    Count count;
    bool explained = true; ///< false when no edge of the graph allows it
};

/// A part of an edge's count that one line makes. Those of one line add up.
struct SiteCount {
    EdgeId edge{};
    Position position;
    Count count;

    auto key() const { return std::pair(edge, position); }
};

/// What one run, or a sum of runs, did on a graph. Unknown is empty, never 0. With no profile, all is empty.
struct Counts {
    IdVector<NodeId, std::optional<Count>> nodes; ///< times entered; for an abstract slot, times dispatched through
    IdVector<EdgeId, std::optional<Count>> edges;
    std::vector<Arc> arcs; ///< sorted by (from, to), one for each pair

    /// Sorted. For edges with several sites, where the profile tells them apart.
    std::vector<SiteCount> sites;

    // Both are empty when the profile holds no times.
    IdVector<NodeId, std::optional<Time>> selfTimes;      ///< in the function's own code
    IdVector<NodeId, std::optional<Time>> inclusiveTimes; ///< with all that it called
    std::string timeUnit{secondsUnit}; ///< printable; times of different units never add up or compare

    /// Sorted. These changed after the run, so what the profile says of them was set aside.
    std::vector<NodeId> stale;

    bool empty() const { return nodes.empty(); }
    std::optional<Count> of(NodeId node) const { return nodes.has(node) ? nodes[node] : std::nullopt; }
    std::optional<Count> of(EdgeId edge) const { return edges.has(edge) ? edges[edge] : std::nullopt; }
    std::span<const Arc> arcsFrom(NodeId caller) const;
    /// Empty when there is no such arc.
    std::optional<Count> between(NodeId caller, NodeId callee) const;
    /// The calls along an edge that one of its lines made.
    std::optional<Count> at(const Graph& graph, EdgeId edge, Position line) const;

    bool timed() const { return !selfTimes.empty(); }
    bool inSeconds() const { return timeUnit == secondsUnit; }
    std::optional<Time> selfTime(NodeId node) const { return selfTimes.has(node) ? selfTimes[node] : std::nullopt; }
    std::optional<Time> inclusiveTime(NodeId node) const
    {
        return inclusiveTimes.has(node) ? inclusiveTimes[node] : std::nullopt;
    }
    bool isStale(NodeId node) const;
};

std::string_view nameOf(Basis basis);

} // namespace arcscope
