#pragma once

#include "core/graph/Graph.h"
#include "core/names/Symbols.h"
#include "core/support/HashMap.h"

namespace arcscope {

/// Adds nodes to a graph, and the scopes that their names imply.
class Naming {
public:
    explicit Naming(Graph& graph);

    /// `module` tells apart classes that are local to a translation unit.
    NodeId addNode(SourceName name, std::optional<ModuleId> module);
    NodeId addMember(std::optional<ScopeId> scope, std::string_view name);

    /// The class that a whole name spells.
    ScopeId classNamed(SourceName name, ModuleId module);

    /// The class or namespace around a name.
    std::optional<ScopeId> scopeAround(const SourceName& name, std::optional<ModuleId> module);

private:
    Graph& m_graph;
    HashMap<std::pair<std::size_t, std::size_t>, ScopeId> m_scopes;
};

/// Cuts a name that is demangled already into its scopes.
SourceName splitName(std::string_view qualified);

/// Whether a name belongs to the standard library or to the compiler's runtime.
bool isLibraryName(std::string_view qualified);

} // namespace arcscope
