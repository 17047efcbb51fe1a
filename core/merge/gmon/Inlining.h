#pragma once

#include "core/merge/Routes.h"
#include "core/merge/RoutineNodes.h"
#include "core/merge/gmon/ProfiledCode.h"

namespace arcscope {

/// What the optimiser did to the calls of the source. DWARF tells where the executable has it. The rest shows as
/// functions whose code has fewer calls than the graph gives them.
class Inlining {
public:
    Inlining(ProfiledCode& code, DebugInfo& debugInfo, const RoutineNodes& nodes, const MergeContext& context,
             Routes& routes);

    struct Call {
        NodeId from{};
        NodeId to{};
    };

    /// The calls of the source that may happen within the function's code with no instruction to make them.
    /// The span lasts as long as this object.
    std::span<const Call> callsLostIn(NodeId host);

    /// The functions of the source that the branch at that address may have been written in, given where it went.
    /// More than one means that nothing tells them apart.
    std::vector<NodeId> authorsOf(RoutineId routine, Address branch, RoutineId callee);

    /// Whether DWARF shows the address to be in another function's code, inlined into the routine.
    bool isForeign(RoutineId routine, Address address);

private:
    struct Body {
        NodeId node{};
        std::vector<AddressRange> code;
        std::optional<std::size_t> parent;

        bool holds(Address address) const;
    };

    std::span<const Body> bodiesIn(RoutineId routine);
    std::vector<NodeId> framesAt(RoutineId routine, Address address);
    std::optional<NodeId> identify(const InlinedBody& body, NodeId caller);
    void doubtSharedCalls(RoutineId routine, std::vector<Call>& lost);
    void doubtDispatch(NodeId host, std::vector<Call>& lost);
    void compareWithGraph(NodeId host, std::vector<Call>& lost);

    ProfiledCode& m_code;
    DebugInfo& m_debugInfo;
    const RoutineNodes& m_nodes;
    const MergeContext& m_context;
    Routes& m_routes;
    bool m_hasClones = false; ///< which only an optimiser makes
    HashMap<RoutineId, std::vector<Body>> m_bodies;
    HashMap<NodeId, std::vector<Call>> m_lost;
};

} // namespace arcscope
