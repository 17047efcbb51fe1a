#pragma once

#include "core/graph/Graph.h"
#include "core/support/HashMap.h"

namespace arcscope {

/// Answers how a call can get from one function into another. It remembers the slots above each callee, so a
/// question costs a few binary searches. The graph must not change meanwhile.
class Routes {
public:
    explicit Routes(const Graph& graph);

    /// The caller's `Calls` edges that may enter the callee.
    std::vector<EdgeId> callsInto(NodeId caller, NodeId callee);
    bool mayEnter(NodeId caller, NodeId callee) { return !callsInto(caller, callee).empty(); }

    /// The `Implements` and `Overrides` edges of a shortest way from a slot down to a callee that fills it.
    std::vector<EdgeId> chain(NodeId slot, NodeId callee);

    struct Step {
        NodeId slot{};
        EdgeId down{};         ///< leads from the slot towards the callee
        std::size_t below = 0; ///< the step at which `down` arrives
    };

    /// The callee itself, then each slot that it fills, nearest first. The span lasts as long as this object.
    std::span<const Step> slotsAbove(NodeId callee);

private:
    const Graph& m_graph;
    HashMap<NodeId, std::vector<Step>> m_slots;
};

} // namespace arcscope
