#include "core/link/Linker.h"

#include <boost/sort/spinsort/spinsort.hpp>

namespace arcscope {

Linker::Linker(const IdVector<ModuleId, facts::Facts>& facts) : modules(facts), files(addSourceFiles(graph, facts))
{
    for (const SourceFile& file : graph.files)
        m_systemFiles.add(isSystemFile(file.location));
}

void Linker::place(NodeId node, std::optional<Position> position)
{
    graph.nodes[node].position = position;
    graph.nodes[node].library |= position && m_systemFiles[position->file];
}

std::optional<Position> Linker::positionOf(const facts::Location& location, ModuleId module) const
{
    return location.file ? std::optional(Position{files[module][*location.file], location.line}) : std::nullopt;
}

const Definition& Linker::definitionOf(NodeId node) const
{
    static const Definition none;
    return definitions.has(node) ? definitions[node] : none;
}

std::span<const NodeId> Linker::nodesOf(ModuleId module, facts::FunctionId function) const
{
    if (const auto several = alternatives.find({module, function}); several != alternatives.end())
        return several->second;
    return {&nodes[module][function], 1};
}

bool Linker::isReplaced(ModuleId module, facts::FunctionId function) const
{
    return modules[module].functions[function].linkage == facts::Linkage::Weak &&
           definitions[nodes[module][function]].function->linkage != facts::Linkage::Weak;
}

NodeId Linker::addSlot(std::optional<ScopeId> scope, std::string_view name, std::optional<Position> position)
{
    const NodeId id = naming.addMember(scope, name);
    Node& node = graph.nodes[id];
    node.abstract = true;
    node.leaf = false;
    place(id, position);
    return id;
}

void Linker::addCall(NodeId from, NodeId to, Dispatch dispatch, const CallSite& site)
{
    m_occurrences.push_back({from, to, EdgeKind::Calls, dispatch, site});
}

void Linker::addFiller(NodeId slot, NodeId filler)
{
    const EdgeKind kind = graph.nodes[slot].abstract ? EdgeKind::Implements : EdgeKind::Overrides;
    m_occurrences.push_back({slot, filler, kind, Dispatch::Direct, {}});
}

Linked Linker::finish() &&
{
    // Modules give their calls by caller, so most are in order already, and this sort makes use of that.
    boost::sort::spinsort(m_occurrences.begin(), m_occurrences.end());
    m_occurrences.erase(std::ranges::unique(m_occurrences).begin(), m_occurrences.end());
    graph.edges.reserve(m_occurrences.size());
    for (const Occurrence& occurrence : m_occurrences) {
        const Edge* last = graph.edges.empty() ? nullptr : &graph.edges.back();
        if (!last || std::tie(last->from, last->to, last->kind, last->dispatch) !=
                         std::tie(occurrence.from, occurrence.to, occurrence.kind, occurrence.dispatch))
            graph.edges.add({occurrence.from, occurrence.to, occurrence.kind, occurrence.dispatch});
        if (occurrence.kind == EdgeKind::Calls)
            graph.edges.back().sites.push_back(occurrence.site);
    }
    graph.indexEdges();
    return {std::move(graph), std::move(nodes), std::move(files)};
}

} // namespace arcscope
