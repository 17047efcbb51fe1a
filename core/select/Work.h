#pragma once

#include "core/select/Walk.h"

namespace arcscope::selection {

/// A guess, for ranking only, at how much each function does together with all that it calls: in time where that
/// is known, else in calls made if the roots ran, and otherwise in functions. In a comparison it is the change in
/// calls. As in gprof, a function's work is shared among its callers by their counts. A call that closes a cycle gets
/// no share, so all work arrives at the roots once. With no counts to tell which calls matter, neither does a call back
/// towards the roots.
class Work {
public:
    Work(const Walk& walk, std::span<const NodeId> roots);

    double of(NodeId node) const { return m_nodes[node].work; }

    /// The share of its callee's work that a hop accounts for.
    double behind(const Hop& hop) const;

private:
    struct Tally {
        double work = 0;
        double entries = 0;       ///< the weight of the calls that share the work
        std::uint32_t finish = 0; ///< its place, from 1, in an order that has callees first
        bool seen = false;
    };

    bool isTaken(EdgeId edge) const;
    double weight(EdgeId edge) const;
    double ownWork(NodeId node) const;
    std::vector<NodeId> postorder(std::span<const NodeId> roots);
    std::vector<NodeId> farthestFirst(std::span<const NodeId> roots);

    const Walk& m_walk;
    const Graph& m_graph;
    double m_callsPerTime = 0; ///< over the whole run; 0 when time does not count
    bool m_ran = false;
    IdVector<NodeId, Tally> m_nodes;
};

} // namespace arcscope::selection
