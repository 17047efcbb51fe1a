#include "core/link/PointerSlots.h"

#include "core/names/ShortName.h"
#include "core/support/Sorted.h"

#include <fmt/core.h>

namespace arcscope {

using facts::Signature;
using facts::TypeKey;
using Kind = Holder::Kind;

PointerSlots::PointerSlots(Linker& linker, ProgramTypes& types)
    : m_linker(linker), m_types(types), m_flow(linker, types)
{
    for (const NodeId node : linker.definitions.ids()) {
        if (const Definition& definition = linker.definitions[node]; definition.addressTaken) {
            m_bySignature[definition.signature].push_back(node);
            m_byType[definition.function->type].push_back(node);
        }
    }
    for (const Holder& holder : m_flow.holders())
        std::ranges::copy(holder.functions, std::back_inserter(m_byType[holder.type]));
    for (auto& [type, functions] : m_byType)
        sortUnique(functions);
}

std::vector<NodeId> PointerSlots::fitting(TypeKey type, Signature signature, Openness openness) const
{
    std::vector<NodeId> functions;
    if (const auto typed = m_byType.find(type); type != TypeKey::None && typed != m_byType.end())
        functions = typed->second;
    if (const auto alike = m_bySignature.find(signature); alike != m_bySignature.end()) {
        std::ranges::copy_if(alike->second, std::back_inserter(functions), [&](NodeId function) {
            return openness == Openness::Any || type == TypeKey::None ||
                   m_linker.definitions[function].function->type == TypeKey::None;
        });
    }
    sortUnique(functions);
    return functions;
}

PointerSlots::Widened PointerSlots::widened(TypeKey type, Signature signature, Openness openness)
{
    const auto [entry, isNew] = m_widened.try_emplace({type, signature, openness});
    if (isNew) {
        const std::vector<NodeId> functions = fitting(type, signature, openness);
        entry->second = {
            m_linker.addSlot({}, m_types.spellingOf(type == TypeKey::None ? indexOf(signature) : indexOf(type))),
            functions.empty()};
        for (const NodeId function : functions)
            m_linker.addFiller(entry->second.slot, function);
    }
    return entry->second;
}

/// "apply::operation", beside the function `apply`.
NodeId PointerSlots::addLocal(NodeId function, std::string_view name, std::optional<Position> position)
{
    const Node owner = m_linker.graph.nodes[function];
    const NodeId slot = m_linker.addSlot(owner.scope, fmt::format("{}::{}", bareName(owner.name()), name),
                                         position ? position : owner.position);
    m_linker.graph.nodes[slot].module = owner.module;
    return slot;
}

NodeId PointerSlots::addNode(const Holder& holder)
{
    if (holder.kind == Kind::Field) {
        const facts::Cell& cell = holder.cell;
        const auto position =
            m_linker.positionOf({cell.owner->file, cell.field->line}, m_linker.idOf(*cell.owner.home));
        return m_linker.addSlot(m_types.scopeOf(cell.namedOwner), cell.field->name, position);
    }
    if (holder.kind == Kind::Variable) {
        const facts::Variable& variable = *holder.variable.variable;
        const ModuleId module = m_linker.idOf(*holder.variable.home);
        const auto position = m_linker.positionOf(variable.location, module);
        if (variable.localTo)
            return addLocal(m_linker.nodes[module][*variable.localTo], variable.name, position);
        // The scope of a static local is a function, which makes no block.
        const SourceName name =
            variable.symbol.starts_with("_ZN") ? demangle(variable.symbol) : SourceName{variable.name};
        return m_linker.addSlot(m_linker.naming.scopeAround(name, module), name.name(), position);
    }
    if (holder.kind == Kind::Result)
        return addLocal(holder.function, "result", {});
    const auto& parameters = m_linker.definitions[holder.function].function->parameters;
    const auto named = std::ranges::find(parameters, holder.index, &facts::Parameter::index);
    const bool hasName = named != parameters.end() && !named->name.empty();
    return addLocal(holder.function, hasName ? named->name : fmt::format("argument {}", holder.index + 1), {});
}

Destination PointerSlots::through(HolderId id, Signature signature)
{
    const Holder& holder = m_flow.holders()[id];
    // What nothing fills is filled where we cannot see.
    const Openness openness =
        std::max(holder.openness, holder.functions.empty() ? Openness::SameType : Openness::Closed);
    std::optional<Widened> wide;
    if (holder.kind == Kind::Pointee) {
        wide = widened(holder.type, signature, openness);
        return {{wide->slot}, wide->empty ? Resolution::Unresolved : Resolution::Signature};
    }

    const auto [entry, isNew] = m_nodes.try_emplace(id);
    if (isNew) {
        entry->second = addNode(holder);
        for (const NodeId function : holder.functions)
            m_linker.addFiller(entry->second, function);
    }
    const NodeId slot = entry->second;
    if (openness == Openness::Closed) {
        for (const NodeId function :
             holder.kind == Kind::Parameter && holder.type == TypeKey::None ? std::vector<NodeId>() : m_flow.lost()) {
            if (m_linker.definitions[function].signature == signature)
                m_linker.addFiller(slot, function);
        }
        return {{slot}, Resolution::Flow};
    }
    const std::vector<NodeId> others = fitting(holder.type, signature, openness);
    if (!std::ranges::includes(holder.functions, others))
        m_linker.addFiller(slot, widened(holder.type, signature, openness).slot);
    return {{slot}, others.empty() && holder.functions.empty() ? Resolution::Unresolved : Resolution::Signature};
}

Destination PointerSlots::resolve(const facts::Endpoint& source, Signature signature, ModuleId module)
{
    if (source.kind == facts::Endpoint::Kind::Function && source.function) {
        const auto functions = m_linker.nodesOf(module, *source.function);
        return {{functions.begin(), functions.end()}, Resolution::Flow};
    }
    Destination result;
    for (const HolderId holder : m_flow.holdersOf(source, module)) {
        const auto [entry, isNew] = m_destinations.try_emplace({holder, signature});
        if (isNew)
            entry->second = through(holder, signature);
        std::ranges::copy(entry->second.slots, std::back_inserter(result.slots));
        result.resolution = std::min(result.resolution, entry->second.resolution);
    }
    if (!result.slots.empty())
        return result;
    const Widened wide = widened(TypeKey::None, signature, Openness::Any);
    return {{wide.slot}, wide.empty ? Resolution::Unresolved : Resolution::Signature};
}

} // namespace arcscope
