#pragma once

#include "core/link/Link.h"
#include "core/link/Naming.h"
#include "core/link/SourceFiles.h"

namespace arcscope {

/// What the facts say about a node, beyond what the graph keeps.
struct Definition {
    const facts::Function* function = nullptr; ///< the best description; null for a slot
    ModuleId module{};
    facts::Signature signature{};
    bool member = false; ///< its name shows that it has a `this`
    bool addressTaken = false;
    bool takenWithoutTypes = false; ///< by a module with no debug information
};

/// The graph while its parts are being joined.
class Linker {
public:
    explicit Linker(const IdVector<ModuleId, facts::Facts>& facts);

    ModuleId idOf(const facts::Facts& module) const { return static_cast<ModuleId>(&module - modules.data()); }
    std::optional<Position> positionOf(const facts::Location& location, ModuleId module) const;
    /// Gives a node its position, which may show that it belongs to the library.
    void place(NodeId node, std::optional<Position> position);
    const Definition& definitionOf(NodeId node) const;

    /// One node, unless several programs define the function and the module may be part of each.
    std::span<const NodeId> nodesOf(ModuleId module, facts::FunctionId function) const;

    /// Whether a body is not the one that the program uses: it is weak, and another replaces it.
    bool isReplaced(ModuleId module, facts::FunctionId function) const;

    NodeId addSlot(std::optional<ScopeId> scope, std::string_view name, std::optional<Position> position = {});
    void addCall(NodeId from, NodeId to, Dispatch dispatch, const CallSite& site);

    /// An `Implements` or an `Overrides` edge, as the slot has a body or not.
    void addFiller(NodeId slot, NodeId filler);

    Linked finish() &&;

    const IdVector<ModuleId, facts::Facts>& modules;
    Graph graph;
    Naming naming{graph};
    FileMap files;
    NodeMap nodes;
    HashMap<std::pair<ModuleId, facts::FunctionId>, std::vector<NodeId>> alternatives;
    IdVector<NodeId, Definition> definitions; ///< ends before the slots

private:
    struct Occurrence {
        NodeId from;
        NodeId to;
        EdgeKind kind;
        Dispatch dispatch;
        CallSite site;

        auto operator<=>(const Occurrence&) const = default;
    };

    std::vector<Occurrence> m_occurrences;
    IdVector<FileId, bool> m_systemFiles;
};

} // namespace arcscope
