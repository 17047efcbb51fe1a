#include "app/gui/session/Relations.h"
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
    bool partial = false;
    for (const NodeId member : members) {
        if (graph.nodes[member].abstract)
            continue;
        if (const auto count = counts.of(member))
            entry.count = entry.count.value_or(Count{}) + *count;
        else
            partial = true;
    }
    if (entry.count && partial)
        entry.count->basis = Basis::Estimated;
    return entry;
}

} // namespace arcscope
