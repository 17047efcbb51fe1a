#include "app/gui/session/Entry.h"

#include "core/names/ShortName.h"

namespace arcscope {

Entry entryOf(const Document& document, const Counts& counts, const Subject& subject)
{
    constexpr std::size_t longestName = 120;
    if (const auto* node = std::get_if<NodeId>(&subject)) {
        const std::string place = document.placeOf(*node);
        const std::string distinction = document.distinctionOf(*node);
        return {.node = *node,
                .label = document.labelOf(*node),
                .detail = distinction == place ? "" : distinction,
                .count = counts.of(*node),
                .note = place};
    }
    const Graph& graph = document.graph();
    const std::vector<NodeId> members = document.membersOf(subject);
    const auto* type = std::get_if<ScopeId>(&subject);
    Entry entry{.node = members.front(),
                .label = type ? shortName(graph.scopes[*type].qualifiedName, longestName)
                              : graph.files[std::get<FileId>(subject)].path,
                .note = type ? "class" : "file"};
    bool isFirst = true;
    for (const NodeId member : members) {
        if (!graph.nodes[member].abstract)
            entry.count = std::exchange(isFirst, false) ? counts.of(member) : sumOf(entry.count, counts.of(member));
    }
    return entry;
}

} // namespace arcscope
