#include "core/link/PointerFlow.h"

#include "core/support/Sorted.h"

namespace arcscope {

using facts::Endpoint;
using facts::TypeKey;
using Kind = Holder::Kind;

PointerFlow::PointerFlow(Linker& linker, ProgramTypes& types) : m_linker(linker), m_types(types)
{
    for (const ModuleId module : linker.modules.ids()) {
        for (const facts::Flow& flow : linker.modules[module].flows)
            add(flow, module);
        for (const facts::DispatchedCall& call : linker.modules[module].dispatchedCalls) {
            for (const Endpoint& source : call.sources)
                holdersOf(source, module);
        }
    }
    for (const NodeId node : linker.definitions.ids()) {
        if (linker.definitions[node].takenWithoutTypes)
            m_lost.push_back(node);
    }
    sortUnique(m_lost);
    connectAliases();
    openParameters();
    propagate();
}

HolderId PointerFlow::enter(Key key, Holder holder)
{
    const auto [entry, isNew] = m_index.try_emplace(key);
    if (isNew)
        entry->second = m_holders.add(std::move(holder));
    return entry->second;
}

HolderId PointerFlow::ofType(Kind kind, TypeKey type)
{
    return enter(
        {kind, indexOf(type), 0},
        {.kind = kind, .type = type, .openness = kind == Kind::Pointee ? Openness::SameType : Openness::Closed});
}

HolderId PointerFlow::ofField(const facts::Cell& cell)
{
    // The address of a first field is that of its struct, so taking it leaves no trace. Optimised code computes
    // addresses in ways that hide other fields too.
    const bool exposed = cell.field->offset == 0 || cell.home->optimised;
    return enter({Kind::Field, indexOf(cell.owner->key), std::hash<std::string>()(cell.field->name)},
                 {.kind = Kind::Field, .type = cell.type.key, .cell = cell, .exposed = exposed});
}

HolderId PointerFlow::ofParameter(NodeId function, std::uint32_t index)
{
    const auto& parameters = m_linker.definitions[function].function->parameters;
    const auto typed = std::ranges::find(parameters, index, &facts::Parameter::index);
    return enter({Kind::Parameter, indexOf(function), index},
                 {.kind = Kind::Parameter,
                  .type = typed == parameters.end() ? TypeKey::None : typed->type,
                  .function = function,
                  .index = index});
}

std::vector<HolderId> PointerFlow::inMemory(const facts::Access& access, ModuleId module, Kind nameless)
{
    const facts::Facts& home = m_linker.modules[module];
    const bool whole = std::ranges::all_of(
        access.steps, [](const facts::Access::Step& step) { return step.kind == facts::Access::Step::Kind::Offset; });
    std::vector<HolderId> holders;
    for (const facts::Cell& cell : m_types.cellsAt(m_types.follow(access, home)).found) {
        if (!cell.type.isFunctionPointer())
            continue;
        if (cell.field) {
            holders.push_back(ofField(cell));
        } else if (access.variable && whole) {
            const auto variable = m_types.variable(*access.variable, home);
            holders.push_back(enter({Kind::Variable, reinterpret_cast<std::uintptr_t>(variable.variable), 0},
                                    {.kind = Kind::Variable,
                                     .type = cell.type.key,
                                     .variable = variable,
                                     .exposed = !variable.variable->constant}));
        } else {
            holders.push_back(ofType(nameless, cell.type.key));
        }
    }
    return holders;
}

std::vector<HolderId> PointerFlow::holdersOf(const Endpoint& endpoint, ModuleId module)
{
    std::vector<HolderId> holders;
    if (endpoint.kind == Endpoint::Kind::Memory)
        holders = inMemory(endpoint.access, module, Kind::Pointee);
    for (const NodeId function :
         endpoint.function ? m_linker.nodesOf(module, *endpoint.function) : std::span<const NodeId>()) {
        const facts::Type result = m_linker.definitions[function].function->result;
        if (endpoint.kind == Endpoint::Kind::Parameter && endpoint.index)
            holders.push_back(ofParameter(function, *endpoint.index));
        else if (endpoint.kind == Endpoint::Kind::Result && result.isFunctionPointer())
            holders.push_back(enter({Kind::Result, indexOf(function), 0},
                                    {.kind = Kind::Result, .type = result.key, .function = function}));
    }
    for (const HolderId holder : holders)
        m_holders[holder].read = true;
    return holders;
}

void PointerFlow::addAddress(const facts::Flow& flow, ModuleId module)
{
    const auto receiver = flow.to.function ? std::optional(m_linker.nodes[module][*flow.to.function]) : std::nullopt;
    const bool outside = receiver && m_linker.graph.nodes[*receiver].native;
    std::vector<HolderId> holders = inMemory(flow.from.access, module, Kind::Pointee);
    for (const HolderId holder : holders)
        m_holders[holder].exposed = m_holders[holder].kind == Kind::Field || m_holders[holder].exposed;
    if (!outside)
        return;
    for (const facts::Cell& cell : m_types.functionFieldsAt(m_types.follow(flow.from.access, m_linker.modules[module])))
        holders.push_back(ofField(cell));
    for (const HolderId holder : holders)
        m_handovers.push_back({*receiver, {}, holder, true});
}

void PointerFlow::add(const facts::Flow& flow, ModuleId module)
{
    if (flow.from.kind == Endpoint::Kind::Address)
        return addAddress(flow, module);

    std::span<const NodeId> functions;
    if (flow.from.kind == Endpoint::Kind::Function && flow.from.function)
        functions = m_linker.nodesOf(module, *flow.from.function);
    const std::vector<HolderId> sources = holdersOf(flow.from, module);

    const auto receiver = flow.to.function ? std::optional(m_linker.nodes[module][*flow.to.function]) : std::nullopt;
    if (flow.to.kind == Endpoint::Kind::Parameter && receiver && m_linker.graph.nodes[*receiver].native) {
        for (const NodeId function : functions)
            m_handovers.push_back({*receiver, function});
        for (const HolderId source : sources)
            m_handovers.push_back({*receiver, {}, source});
        return;
    }

    // A struct of one pointer comes back as that pointer, and storing it copies the field to itself.
    if (flow.from.kind == Endpoint::Kind::Result && flow.from.function) {
        const facts::Type result = m_linker.definitions[m_linker.nodes[module][*flow.from.function]].function->result;
        if (result.kind == facts::Type::Kind::Record)
            return;
    }

    const bool toMemory = flow.to.kind == Endpoint::Kind::Memory;
    const std::vector<HolderId> targets =
        toMemory ? inMemory(flow.to.access, module, Kind::ViaPointer) : holdersOf(flow.to, module);
    for (const HolderId target : targets) {
        m_holders[target].written = true;
        std::ranges::copy(functions, std::back_inserter(m_holders[target].functions));
        for (const HolderId source : sources)
            m_holders[source].successors.push_back(target);
        if (functions.empty() && sources.empty())
            m_holders[target].openness = Openness::Any;
    }

    // What a `void*` holds is widened when it is read. An address of no known type may be that of any field.
    if (!targets.empty() || !toMemory ||
        std::ranges::any_of(m_types.cellsAt(m_types.follow(flow.to.access, m_linker.modules[module])).found,
                            [](const facts::Cell& cell) { return cell.type.pointers > 0; }))
        return;
    for (const NodeId function : functions) {
        const TypeKey type = m_linker.definitions[function].function->type;
        (type == TypeKey::None ? m_lost : m_holders[ofType(Kind::ViaUntypedPointer, type)].functions)
            .push_back(function);
    }
    for (const HolderId source : sources) {
        const HolderId target = ofType(Kind::ViaUntypedPointer, m_holders[source].type);
        m_holders[source].successors.push_back(target);
    }
}

void PointerFlow::connectAliases()
{
    const auto connect = [this](const Key& from, HolderId to) {
        if (const auto source = m_index.find(from); source != m_index.end())
            m_holders[source->second].successors.push_back(to);
    };
    // C structs that begin alike stand in for each other. A field that is filled and never read is read as its twin.
    HashMap<std::tuple<std::string_view, std::int64_t, TypeKey>, std::vector<HolderId>> unread;
    const auto twinKey = [](const Holder& holder) {
        return std::tuple(std::string_view(holder.cell.field->name), holder.cell.field->offset, holder.type);
    };
    for (const HolderId id : m_holders.ids()) {
        if (m_holders[id].kind == Kind::Field && !m_holders[id].read)
            unread[twinKey(m_holders[id])].push_back(id);
    }

    for (const HolderId id : m_holders.ids()) {
        const Holder& holder = m_holders[id];
        if (holder.exposed || holder.kind == Kind::Pointee)
            connect({Kind::ViaPointer, indexOf(holder.type), 0}, id);
        if (holder.exposed || holder.kind == Kind::Field)
            connect({Kind::ViaUntypedPointer, indexOf(holder.type), 0}, id);
        if (const auto twins = holder.kind == Kind::Field && holder.read ? unread.find(twinKey(holder)) : unread.end();
            twins != unread.end()) {
            for (const HolderId twin : twins->second)
                m_holders[twin].successors.push_back(id);
        }
    }
}

void PointerFlow::openParameters()
{
    IdVector<NodeId, std::uint32_t> opaque(m_linker.definitions.size());
    for (const ModuleId module : m_linker.modules.ids()) {
        for (const facts::Call& call : m_linker.modules[module].calls) {
            for (const NodeId callee :
                 call.opaqueArguments ? m_linker.nodesOf(module, call.callee) : std::span<const NodeId>())
                opaque[callee] |= call.opaqueArguments;
        }
    }
    // The arguments of dispatched calls are not traced.
    for (Holder& holder : m_holders) {
        if (holder.kind == Kind::Parameter &&
            (holder.index >= 32 || (opaque[holder.function] >> holder.index & 1) != 0 ||
             m_linker.definitions[holder.function].addressTaken || !m_linker.graph.nodes[holder.function].leaf))
            holder.openness = Openness::Any;
    }
}

void PointerFlow::propagate()
{
    std::vector<HolderId> changed;
    for (const HolderId id : m_holders.ids()) {
        sortUnique(m_holders[id].functions);
        sortUnique(m_holders[id].successors);
        changed.push_back(id);
    }
    IdVector<HolderId, bool> waiting(m_holders.size(), true);
    std::vector<NodeId> united;
    for (std::size_t next = 0; next < changed.size(); ++next) {
        const Holder& source = m_holders[changed[next]];
        waiting[changed[next]] = false;
        for (const HolderId id : source.successors) {
            Holder& target = m_holders[id];
            const bool cast = source.openness == Openness::SameType && source.type != target.type;
            const Openness openness = std::max(target.openness, cast ? Openness::Any : source.openness);
            united.clear();
            std::ranges::set_union(target.functions, source.functions, std::back_inserter(united));
            if (openness == target.openness && united.size() == target.functions.size())
                continue;
            target.openness = openness;
            target.functions = united;
            if (!waiting[id])
                changed.push_back(id);
            waiting[id] = true;
        }
    }
}

} // namespace arcscope
