#pragma once

#include "core/support/Id.h"

#include <cstdint>
#include <optional>

// Counts on a directed multigraph in which as much leaves each vertex as enters it. To make a function's control flow
// such a graph, add one vertex for the outside, with an edge to the entry and one from wherever the function is left.

namespace arcscope::flow {

enum class VertexId : std::uint32_t {};
enum class EdgeId : std::uint32_t {};

struct Edge {
    VertexId from{};
    VertexId to{};
};

/// The vertices are the ids up to the highest that an edge names.
using Network = IdVector<EdgeId, Edge>;
using EdgeCounts = IdVector<EdgeId, std::optional<std::uint64_t>>;

struct Solution {
    EdgeCounts counts;
    /// False when the known counts cannot all be true: they do not balance, or force a count below 0 or past 64 bits.
    /// Such a count is then the nearest that fits.
    bool consistent = true;
};

/// Fills in every count that conservation determines: those of the unknown edges that lie on no cycle of unknown
/// edges, whatever their directions. Takes linear time.
Solution solve(const Network& network, EdgeCounts known);

/// How the count that `solve` gives an unknown edge relates to the truth, if flow may leak from any vertex to vertex 0.
enum class Bound : std::uint8_t { None, Lower, Upper };

IdVector<EdgeId, Bound> boundsUnderLeaks(const Network& network, const EdgeCounts& known);

/// Marks a spanning forest of the greatest weight; of equal edges, the earlier is preferred. The counts of the other
/// edges determine all, so those are the ones to count.
IdVector<EdgeId, bool> heaviestTree(const Network& network, const IdVector<EdgeId, std::uint64_t>& weights);

} // namespace arcscope::flow
