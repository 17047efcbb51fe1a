#pragma once

#include "core/link/Hierarchy.h"

namespace arcscope {

/// Where one source of a dispatched call leads.
struct Destination {
    std::vector<NodeId> slots;
    Resolution resolution = Resolution::Unresolved;
};

/// Finds the method that a virtual call names: from a type test, else from the receiver's type, else from the index
/// in the vtable and the signature.
class VirtualCalls {
public:
    VirtualCalls(Linker& linker, ProgramTypes& types);

    /// It has no slots if the call proves to go through a table of plain function pointers.
    Destination resolve(const facts::Endpoint& entry, facts::Signature signature, ModuleId module);

    /// The slot of a call through a pointer to a member, which both virtual and plain members fill.
    Destination resolveMember(const facts::Access& receiver, facts::Signature signature, ModuleId module);

    const Hierarchy& hierarchy() const { return m_hierarchy; }

private:
    using Slots = std::vector<NodeId>;

    std::optional<ScopeId> classAt(const facts::Access& receiver, ModuleId module);
    const Slots& inClass(ScopeId type, std::uint32_t index, facts::Signature signature);
    void linkPastOutsideBases(ScopeId type, std::uint32_t index, facts::Signature signature, Slots& slots);
    Slots inTables(std::span<const Hierarchy::TableRef> tables, std::uint32_t index, facts::Signature signature) const;
    const Slots& bySignature(std::uint32_t index, facts::Signature signature);
    Slots rootsOf(Slots methods) const;
    Slots gathered(Slots roots, std::optional<ScopeId> scope, const std::string& name);
    bool areRelated(facts::RecordRef receiver, NodeId id) const;

    Linker& m_linker;
    ProgramTypes& m_types;
    Hierarchy m_hierarchy;
    HashMap<std::pair<std::string_view, ModuleId>, std::vector<Hierarchy::TableRef>> m_localTypes;
    /// Classes with a base that the inputs do not describe, and whether all such bases are the library's.
    std::vector<std::pair<Hierarchy::TableRef, bool>> m_pastOutsideBases;
    HashMap<std::tuple<ScopeId, std::uint32_t, facts::Signature>, Slots> m_inClass;
    HashMap<std::pair<std::uint32_t, facts::Signature>, Slots> m_bySignature;
    HashMap<std::pair<facts::TypeKey, facts::Signature>, Destination> m_members;
    std::vector<NodeId> m_addressTaken;
};

} // namespace arcscope
