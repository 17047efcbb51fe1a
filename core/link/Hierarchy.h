#pragma once

#include "core/link/ProgramTypes.h"

namespace arcscope {

/// Classes, their virtual methods, and which overrides which. It joins three sources, any of which may be missing:
/// vtables, type information, and debug information.
///
/// A method overrides those of its bases that have the same key: its name, parameters and qualifiers.
class Hierarchy {
public:
    /// What one vtable pointer points to.
    struct TableRef {
        const facts::Table* table = nullptr;
        ModuleId module{};
        std::optional<ScopeId> primaryOf;
    };

    /// Adds the `Implements` and `Overrides` edges between methods.
    Hierarchy(Linker& linker, ProgramTypes& types);

    /// The method that a class has at an index of its vtable. Empty if the index is past its end, or nothing tells.
    std::vector<NodeId> methodsAt(ScopeId type, std::uint32_t index) const;

    /// What the classes derived from one have at that index, where they stand in for it.
    std::vector<NodeId> derivedMethodsAt(ScopeId type, std::uint32_t index) const;

    std::vector<NodeId> entriesOf(const TableRef& table, std::uint32_t index) const;
    const std::vector<TableRef>& tables() const { return m_tables; }

    /// The declarations of a key that are nearest to a class, starting with its own.
    std::vector<NodeId> declarationsIn(ScopeId type, std::string_view key) const;

    std::string_view keyOf(NodeId method) const;
    bool isMethod(NodeId node) const { return m_methods.contains(node); }
    bool mayHave(NodeId method, facts::Signature signature) const;
    std::span<const NodeId> overriddenBy(NodeId method) const;

    /// These include where they start.
    std::vector<ScopeId> ancestorsOf(ScopeId type) const;
    std::vector<ScopeId> descendantsOf(ScopeId type) const;
    std::vector<NodeId> allOverriddenBy(NodeId method) const;

    /// Whether the inputs say what its bases are.
    bool isDescribed(ScopeId type) const { return classOf(type).described; }
    std::span<const NodeId> methodsOf(ScopeId type) const { return classOf(type).methods; }

    /// Declares a method that only its overriders tell of.
    NodeId addMethod(ScopeId type, std::string_view key);
    void addOverride(NodeId method, NodeId overrider);

private:
    struct Base {
        ScopeId type{};
        std::int64_t offset = 0;
        bool isVirtual = false;
    };

    struct Class {
        bool described = false;
        std::vector<Base> bases;
        std::vector<ScopeId> derived;
        std::vector<std::pair<const facts::Vtable*, ModuleId>> vtables;
        std::vector<NodeId> methods;
        std::vector<std::pair<std::uint32_t, NodeId>> indices; ///< from debug information
    };

    struct Method {
        facts::Signature signature{};
        std::vector<NodeId> overridden;
    };

    const Class& classOf(ScopeId type) const;
    Class& enter(ScopeId type);
    void describe(ScopeId type, const std::vector<Base>& bases);
    void readTypeInfos(ModuleId module);
    void readVtables(ModuleId module);
    void readRecord(facts::RecordRef record);
    void readTestedTypes(ScopeId type);
    void declare(NodeId method);
    void addPureMethods(ScopeId type);
    std::vector<NodeId> nearest(std::vector<ScopeId> types, std::string_view key) const;
    std::vector<ScopeId> primaryChainOf(ScopeId type) const;
    std::vector<const facts::Table*> tablesFor(ScopeId base, ScopeId derived, const facts::Vtable& vtable,
                                               ModuleId module) const;

    Linker& m_linker;
    ProgramTypes& m_types;
    IdVector<ScopeId, Class> m_classes;
    HashMap<NodeId, Method> m_methods;
    std::vector<TableRef> m_tables;
};

} // namespace arcscope
