#pragma once

#include "core/link/PointerFlow.h"
#include "core/link/VirtualCalls.h"

namespace arcscope {

/// Makes nodes of the holders and function types that calls go through, with edges to what fills them.
class PointerSlots {
public:
    /// Virtual methods must be known by now.
    PointerSlots(Linker& linker, ProgramTypes& types);

    Destination resolve(const facts::Endpoint& source, facts::Signature signature, ModuleId module);

    const PointerFlow& flow() const { return m_flow; }

    /// The address-taken functions that an open holder of a type may hold. Sorted.
    std::vector<NodeId> fitting(facts::TypeKey type, facts::Signature signature, Openness openness) const;

private:
    struct Widened {
        NodeId slot{};
        bool empty = true;
    };

    NodeId addNode(const Holder& holder);
    NodeId addLocal(NodeId function, std::string_view name, std::optional<Position> position);
    Widened widened(facts::TypeKey type, facts::Signature signature, Openness openness);
    Destination through(HolderId id, facts::Signature signature);

    Linker& m_linker;
    ProgramTypes& m_types;
    PointerFlow m_flow;
    HashMap<facts::Signature, std::vector<NodeId>> m_bySignature;
    HashMap<facts::TypeKey, std::vector<NodeId>> m_byType; ///< their own, or one that they were cast to
    HashMap<HolderId, NodeId> m_nodes;
    HashMap<std::pair<HolderId, facts::Signature>, Destination> m_destinations;
    HashMap<std::tuple<facts::TypeKey, facts::Signature, Openness>, Widened> m_widened;
};

} // namespace arcscope
