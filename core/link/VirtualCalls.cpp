#include "core/link/VirtualCalls.h"

#include "core/support/Sorted.h"

#include <fmt/core.h>

namespace arcscope {

using facts::Access;
using facts::Signature;

namespace {

/// A call that may name more methods than this goes to one slot that they all fill.
constexpr std::size_t mostSlotsPerCall = 3;

std::string unnamedMethod(std::uint32_t index)
{
    return fmt::format("(vtable entry {})", index);
}

} // namespace

VirtualCalls::VirtualCalls(Linker& linker, ProgramTypes& types)
    : m_linker(linker), m_types(types), m_hierarchy(linker, types)
{
    bool libraryOnly = true;
    bool outside = false;
    for (const Hierarchy::TableRef& table : m_hierarchy.tables()) {
        for (const std::string& type : table.table->types) {
            if (type.starts_with('#'))
                m_localTypes[{type, table.module}].push_back(table);
        }
        // The other tables of a class follow its primary one.
        if (table.primaryOf) {
            libraryOnly = true;
            outside = false;
            for (const ScopeId base : m_hierarchy.ancestorsOf(*table.primaryOf)) {
                if (!m_hierarchy.isDescribed(base) && base != *table.primaryOf) {
                    outside = true;
                    libraryOnly &= isLibraryName(linker.graph.scopes[base].qualifiedName);
                }
            }
        }
        if (outside)
            m_pastOutsideBases.emplace_back(table, libraryOnly);
    }
    for (const NodeId node : linker.definitions.ids()) {
        if (linker.definitions[node].addressTaken)
            m_addressTaken.push_back(node);
    }
}

std::optional<ScopeId> VirtualCalls::classAt(const Access& receiver, ModuleId module)
{
    if (const auto scope = m_types.scopeOf(m_types.objectAt(m_types.follow(receiver, m_linker.modules[module]))))
        return scope;
    // Mangled names tell the class where debug information does not.
    std::optional<ScopeId> scope;
    if (receiver.root == Access::Root::Named) {
        scope = m_linker.naming.classNamed(demangle(receiver.className), module);
    } else if (receiver.root == Access::Root::Self && receiver.function) {
        const NodeId function = m_linker.nodes[module][*receiver.function];
        if (m_linker.definitionOf(function).member || m_hierarchy.isMethod(function))
            scope = m_linker.graph.nodes[function].scope;
    }
    return scope && receiver.steps.empty() && m_hierarchy.isDescribed(*scope) ? scope : std::nullopt;
}

VirtualCalls::Slots VirtualCalls::rootsOf(Slots methods) const
{
    sortUnique(methods);
    Slots roots;
    std::ranges::copy_if(methods, std::back_inserter(roots), [&](NodeId method) {
        const Slots above = m_hierarchy.allOverriddenBy(method);
        return std::none_of(above.begin() + 1, above.end(),
                            [&](NodeId id) { return std::ranges::binary_search(methods, id); });
    });
    if (roots.size() < 2)
        return roots;

    // An interface that is never instantiated has no vtable, so only its implementations were found.
    HashMap<NodeId, int> heirs;
    for (const NodeId root : roots) {
        for (const NodeId overridden : m_hierarchy.overriddenBy(root))
            heirs[overridden] += m_linker.graph.nodes[overridden].abstract;
    }
    const std::size_t found = roots.size();
    for (const auto& [method, count] : heirs) {
        if (count > 1)
            roots.push_back(method);
    }
    return roots.size() == found ? roots : rootsOf(std::move(roots));
}

VirtualCalls::Slots VirtualCalls::gathered(Slots roots, std::optional<ScopeId> scope, const std::string& name)
{
    if (roots.size() <= mostSlotsPerCall)
        return roots;
    const NodeId slot = m_linker.addSlot(scope, name);
    for (const NodeId root : roots)
        m_linker.addFiller(slot, root);
    return {slot};
}

VirtualCalls::Slots VirtualCalls::inTables(std::span<const Hierarchy::TableRef> tables, std::uint32_t index,
                                           Signature signature) const
{
    Slots methods;
    for (const Hierarchy::TableRef& table : tables)
        std::ranges::copy(m_hierarchy.entriesOf(table, index), std::back_inserter(methods));
    std::erase_if(methods, [&](NodeId method) { return !m_hierarchy.mayHave(method, signature); });
    return methods;
}

const VirtualCalls::Slots& VirtualCalls::bySignature(std::uint32_t index, Signature signature)
{
    const auto [entry, isNew] = m_bySignature.try_emplace({index, signature});
    if (isNew) {
        entry->second = gathered(rootsOf(inTables(m_hierarchy.tables(), index, signature)), {}, unnamedMethod(index));
    }
    return entry->second;
}

/// A base that lies outside the inputs may itself derive from `type`. Then the method at that index overrides ours.
void VirtualCalls::linkPastOutsideBases(ScopeId type, std::uint32_t index, Signature signature, Slots& slots)
{
    const bool described = m_hierarchy.isDescribed(type);
    const bool foreign = !described || isLibraryName(m_linker.graph.scopes[type].qualifiedName);
    Slots methods;
    for (const auto& [table, libraryOnly] : m_pastOutsideBases) {
        if (foreign || !libraryOnly)
            std::ranges::copy(inTables({&table, 1}, index, signature), std::back_inserter(methods));
    }
    methods = rootsOf(std::move(methods));

    if (!described && (slots.empty() || m_linker.graph.nodes[slots.front()].scope != type)) {
        const Slots& known = slots.empty() ? methods : slots;
        const auto hasFirstKey = [&](NodeId id) { return m_hierarchy.keyOf(id) == m_hierarchy.keyOf(known.front()); };
        const bool named = !known.empty() && std::ranges::all_of(known, hasFirstKey);
        const std::string key = named ? std::string(m_hierarchy.keyOf(known.front())) : unnamedMethod(index);
        Slots own = m_hierarchy.declarationsIn(type, key);
        if (own.empty()) {
            own = {m_hierarchy.addMethod(type, key)};
            m_linker.graph.nodes[own.front()].abstract = false;
            m_linker.graph.nodes[own.front()].native = true;
        }
        std::ranges::copy(std::exchange(slots, own), std::back_inserter(methods));
    }

    for (const NodeId slot : slots) {
        const std::string_view key = m_hierarchy.keyOf(slot);
        // Any class has a destructor, so that of a class whose bases are known stays with its own family.
        if (key == "~" && described)
            continue;
        for (const NodeId method : methods) {
            const Slots above = m_hierarchy.allOverriddenBy(method);
            if ((m_hierarchy.keyOf(method) == key || key == unnamedMethod(index)) &&
                std::ranges::find(above, slot) == above.end())
                m_hierarchy.addOverride(slot, method);
        }
    }
}

const VirtualCalls::Slots& VirtualCalls::inClass(ScopeId type, std::uint32_t index, Signature signature)
{
    const auto [entry, isNew] = m_inClass.try_emplace({type, index, signature});
    Slots& slots = entry->second;
    if (!isNew)
        return slots;

    slots = m_hierarchy.methodsAt(type, index);
    const bool declared = !slots.empty();
    // Either the class has no vtable here, or the receiver was cast down, which leaves no trace in the code.
    for (const NodeId method : declared ? Slots() : m_hierarchy.derivedMethodsAt(type, index)) {
        const Slots own = m_hierarchy.declarationsIn(type, m_hierarchy.keyOf(method));
        std::ranges::copy(own.empty() ? Slots{method} : own, std::back_inserter(slots));
    }
    std::erase_if(slots, [&](NodeId method) { return !m_hierarchy.mayHave(method, signature); });
    slots = rootsOf(std::move(slots));
    linkPastOutsideBases(type, index, signature, slots);
    slots = gathered(std::move(slots), type, unnamedMethod(index));
    return slots;
}

Destination VirtualCalls::resolve(const facts::Endpoint& entry, Signature signature, ModuleId module)
{
    const std::uint32_t index = entry.index.value_or(0);
    if (entry.testedType.starts_with("_ZTS")) {
        const ScopeId type = m_linker.naming.classNamed(demangle(entry.testedType), module);
        if (const Slots& slots = inClass(type, index, signature); !slots.empty())
            return {slots, Resolution::TypeTest};
    }
    Slots tested;
    if (const auto tables = m_localTypes.find({entry.testedType, module}); tables != m_localTypes.end())
        tested = rootsOf(inTables(tables->second, index, signature));
    if (tested.size() == 1)
        return {tested, Resolution::TypeTest};
    if (const auto type = classAt(entry.access, module)) {
        if (const Slots& slots = inClass(*type, index, signature); !slots.empty())
            return {slots, Resolution::DebugType};
    }
    if (!tested.empty())
        return {tested, Resolution::TypeTest};

    const facts::Cells cells = m_types.cellsAt(m_types.follow(entry.access, m_linker.modules[module]));
    if (cells.found.size() == 1 && cells.found.front().type.pointee().isFunctionPointer())
        return {};
    return {bySignature(index, signature), Resolution::Signature};
}

bool VirtualCalls::areRelated(facts::RecordRef receiver, NodeId id) const
{
    const Definition& member = m_linker.definitions[id];
    const facts::Function& function = *member.function;
    if (function.owner <= facts::Owner::Namespace) {
        // Without debug information, a class cannot always be told from a namespace.
        const auto scope = m_linker.graph.nodes[id].scope;
        return !function.location.file && scope && m_linker.graph.scopes[*scope].qualifiedName != "std";
    }
    const facts::RecordRef owner = m_types.record(function.ownerKey, &m_linker.modules[member.module]);
    if (!receiver || !owner)
        return true;
    const auto mayDerive = [this](facts::RecordRef derived, facts::RecordRef base) {
        return std::ranges::any_of(m_types.lineageOf(derived), [&](facts::RecordRef ancestor) {
            return ancestor->key == base->key || (!ancestor->defined && !isLibraryName(ancestor->name));
        });
    };
    return mayDerive(receiver, owner) || mayDerive(owner, receiver);
}

Destination VirtualCalls::resolveMember(const Access& receiver, Signature signature, ModuleId module)
{
    const facts::Place place = m_types.follow(receiver, m_linker.modules[module]);
    const bool whole = place.type.kind == facts::Type::Kind::Record && place.type.pointers == 0 && place.offset == 0;
    // A member of the object's first field is called with the same address, and may be of any class.
    facts::RecordRef record = whole ? m_types.record(place.type.key, place.home) : m_types.objectAt(place);
    const auto startsWithObject = [](const facts::Field& field) {
        return field.offset == 0 && field.type.pointers == 0;
    };
    if (record && !record->dynamic && !receiver.steps.empty() &&
        receiver.steps.back().kind != Access::Step::Kind::Load && std::ranges::any_of(record->fields, startsWithObject))
        record = {};
    const auto [entry, isNew] = m_members.try_emplace({record ? record->key : facts::TypeKey::None, signature});
    if (!isNew)
        return entry->second;

    const auto type = m_types.scopeOf(record);
    Slots methods;
    std::vector<ScopeId> family;
    if (type) {
        family = m_hierarchy.ancestorsOf(*type);
        std::ranges::copy(m_hierarchy.descendantsOf(*type), std::back_inserter(family));
    } else if (!record) {
        std::ranges::copy(m_linker.graph.scopes.ids(), std::back_inserter(family));
    }
    for (const ScopeId relative : family) {
        std::ranges::copy_if(m_hierarchy.methodsOf(relative), std::back_inserter(methods), [&](NodeId method) {
            return m_hierarchy.keyOf(method) != "~" && m_hierarchy.mayHave(method, signature);
        });
    }
    methods = rootsOf(std::move(methods));
    std::ranges::copy_if(m_addressTaken, std::back_inserter(methods), [&](NodeId function) {
        const Definition& definition = m_linker.definitions[function];
        return definition.signature == signature && m_hierarchy.keyOf(function) != "~" && areRelated(record, function);
    });

    const NodeId slot = m_linker.addSlot(type, "(member pointer)");
    for (const NodeId method : methods)
        m_linker.addFiller(slot, method);
    const Resolution found = record ? Resolution::DebugType : Resolution::Signature;
    return entry->second = {{slot}, methods.empty() ? Resolution::Unresolved : found};
}

} // namespace arcscope
