#include "core/paint/Groups.h"

#include "core/names/ShortName.h"

#include <map>

namespace arcscope {
namespace {

/// The namespace that a block lies in, or its folder.
std::string groupOf(const Graph& graph, const Block& block)
{
    if (block.kind != BlockKind::Class && block.kind != BlockKind::Struct && block.kind != BlockKind::Namespace &&
        block.kind != BlockKind::Function)
        return block.context.empty() ? "" : block.context + '/';
    std::optional<ScopeId> scope = graph.nodes[block.nodes.front()].scope;
    while (scope && graph.scopes[*scope].kind != ScopeKind::Namespace)
        scope = graph.scopes[*scope].parent;
    return scope ? shortName(graph.scopes[*scope].qualifiedName, 60) : "";
}

} // namespace

/// A group of a few blocks joins the one around it, since a frame costs room.
Groups assignGroups(BoxGraph& boxes, const Picture& picture, const Graph& graph, const Blocks& blocks)
{
    const std::size_t fewest = std::max<std::size_t>(4, picture.blocks.size() / 200);
    std::vector<std::string> names;
    std::map<std::string, std::size_t> sizes;
    for (const PictureBlock& block : picture.blocks)
        ++sizes[names.emplace_back(groupOf(graph, blocks.blocks[block.block]))];
    Groups groups;
    HashMap<std::string, GroupId> ids;
    for (const BoxId box : boxes.boxes.ids()) {
        std::string name = names[indexOf(box)];
        while (!name.empty() && sizes[name] < fewest) {
            const std::size_t outer = name.rfind("::");
            name.resize(outer == std::string::npos ? 0 : outer);
        }
        const auto [entry, isNew] = ids.try_emplace(name);
        if (isNew)
            entry->second = groups.add(name.empty() ? "(others)" : name);
        boxes.boxes[box].group = entry->second;
    }
    return groups;
}

} // namespace arcscope
