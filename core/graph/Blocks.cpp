#include "core/graph/Blocks.h"

#include "core/support/HashMap.h"

#include <array>
#include <filesystem>

namespace arcscope {
namespace {

/// A kind of block, and the id of its scope, file, module or node.
using BlockKey = std::pair<BlockKind, std::size_t>;

/// The blocks of kind `Other`.
enum Leftover : std::uint8_t { External, Pointers, Global };

BlockKey scopeKey(const Graph& graph, ScopeId scope)
{
    constexpr std::array kinds{BlockKind::Namespace, BlockKind::Class, BlockKind::Struct};
    return {kinds[indexOf(graph.scopes[scope].kind)], indexOf(scope)};
}

BlockKey moduleKey(const Node& node)
{
    if (node.module)
        return {BlockKind::Module, indexOf(*node.module)};
    return {BlockKind::Other, node.native ? External : node.abstract ? Pointers : Global};
}

BlockKey fileKey(const Node& node)
{
    return node.position ? BlockKey(BlockKind::File, indexOf(node.position->file)) : moduleKey(node);
}

BlockKey keyOf(const Graph& graph, NodeId id, Grouping grouping)
{
    const Node& node = graph.nodes[id];
    switch (grouping) {
    case Grouping::Class: return node.scope ? scopeKey(graph, *node.scope) : fileKey(node);
    case Grouping::Namespace:
        for (auto scope = node.scope; scope; scope = graph.scopes[*scope].parent) {
            if (graph.scopes[*scope].kind == ScopeKind::Namespace)
                return scopeKey(graph, *scope);
        }
        return {BlockKind::Other, node.native ? External : Global};
    case Grouping::File: return fileKey(node);
    case Grouping::Module: return moduleKey(node);
    case Grouping::None: break;
    }
    return {BlockKind::Function, indexOf(id)};
}

Block pathBlock(const std::string& name, BlockKind kind)
{
    const std::filesystem::path path(name);
    return {name, path.filename().string(), path.parent_path().string(), kind};
}

Block emptyBlock(const Graph& graph, BlockKey key)
{
    const auto [kind, index] = key;
    const auto nameOfScope = [&](std::optional<ScopeId> id) { return id ? graph.scopes[*id].qualifiedName : ""; };
    switch (kind) {
    case BlockKind::Class:
    case BlockKind::Struct:
    case BlockKind::Namespace: {
        const Scope& scope = graph.scopes[static_cast<ScopeId>(index)];
        return {scope.qualifiedName, scope.name, nameOfScope(scope.parent), kind};
    }
    case BlockKind::File: return pathBlock(graph.files[static_cast<FileId>(index)].path, kind);
    case BlockKind::Module: return pathBlock(graph.modules[static_cast<ModuleId>(index)].name, kind);
    case BlockKind::Function: {
        const Node& node = graph.nodes[static_cast<NodeId>(index)];
        return {node.qualifiedName, std::string(node.name()), nameOfScope(node.scope), kind};
    }
    case BlockKind::Other: break;
    }
    const char* name = std::array{"(external)", "(function pointers)", "(global)"}[index];
    return {name, name, "", kind};
}

} // namespace

Blocks groupNodes(const Graph& graph, Grouping grouping)
{
    Blocks result;
    HashMap<BlockKey, BlockId> known;
    for (const NodeId node : graph.nodes.ids()) {
        const BlockKey key = keyOf(graph, node, grouping);
        const auto [entry, isNew] = known.try_emplace(key);
        if (isNew)
            entry->second = result.blocks.add(emptyBlock(graph, key));
        result.blocks[entry->second].nodes.push_back(node);
        result.blockOf.add(entry->second);
    }
    return result;
}

std::string_view nameOf(Grouping grouping)
{
    return std::array{"class", "namespace", "file", "module", "none"}[indexOf(grouping)];
}

std::string_view nameOf(BlockKind kind)
{
    return std::array{"class", "struct", "namespace", "file", "module", "function", "other"}[indexOf(kind)];
}

} // namespace arcscope
