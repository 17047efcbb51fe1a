#include "core/link/Hierarchy.h"

#include "core/support/Reachable.h"
#include "core/support/Sorted.h"

namespace arcscope {

using facts::Signature;

namespace {

std::string_view keyIn(std::string_view name)
{
    return name.starts_with('~') ? "~" : name;
}

/// The name in the symbol of a vtable or of type information.
SourceName classNameIn(std::string_view symbol)
{
    symbol.remove_prefix(std::min<std::size_t>(symbol.size(), 4));
    return demangle("_ZTS" + std::string(symbol.substr(0, symbol.find('.'))));
}

const facts::Table* tableAt(const facts::Vtable& vtable, std::int64_t offset)
{
    const auto table = std::ranges::find_if(vtable.tables, [&](const facts::Table& candidate) {
        return !candidate.offsets.empty() && candidate.offsets.back() == -offset;
    });
    return table == vtable.tables.end() ? nullptr : &*table;
}

} // namespace

Hierarchy::Hierarchy(Linker& linker, ProgramTypes& types) : m_linker(linker), m_types(types)
{
    for (const ModuleId module : linker.modules.ids()) {
        readTypeInfos(module);
        readVtables(module);
    }
    for (const facts::Facts& module : linker.modules) {
        for (const facts::Record& record : module.records) {
            if (record.defined && record.dynamic)
                readRecord({&record, &module});
        }
    }
    for (const ScopeId type : m_classes.ids())
        readTestedTypes(type);
    for (const ScopeId type : m_classes.ids())
        addPureMethods(type);

    for (const ScopeId type : m_classes.ids()) {
        for (const NodeId method : m_classes[type].methods) {
            for (const NodeId overridden : nearest(linker.graph.scopes[type].bases, keyOf(method)))
                addOverride(overridden, method);
        }
    }
}

const Hierarchy::Class& Hierarchy::classOf(ScopeId type) const
{
    static const Class unknown;
    return m_classes.has(type) ? m_classes[type] : unknown;
}

Hierarchy::Class& Hierarchy::enter(ScopeId type)
{
    m_classes.resize(std::max(m_classes.size(), m_linker.graph.scopes.size()));
    return m_classes[type];
}

void Hierarchy::describe(ScopeId type, const std::vector<Base>& bases)
{
    enter(type).described = true;
    for (const Base& base : bases) {
        std::vector<ScopeId>& known = m_linker.graph.scopes[type].bases;
        if (base.type == type || std::ranges::find(known, base.type) != known.end())
            continue;
        known.push_back(base.type);
        m_classes[type].bases.push_back(base);
        m_classes[base.type].derived.push_back(type);
    }
}

void Hierarchy::readTypeInfos(ModuleId module)
{
    for (const facts::TypeInfo& info : m_linker.modules[module].typeInfos) {
        const ScopeId type = m_linker.naming.classNamed(classNameIn(info.symbol), module);
        std::vector<Base> bases;
        bases.reserve(info.bases.size());
        for (const facts::TypeInfo::Base& base : info.bases)
            bases.push_back(
                {m_linker.naming.classNamed(classNameIn(base.symbol), module), base.offset, base.isVirtual});
        describe(type, bases);
    }
}

void Hierarchy::declare(NodeId method)
{
    Node& node = m_linker.graph.nodes[method];
    node.leaf = false;
    if (m_methods.try_emplace(method).second && node.scope)
        enter(*node.scope).methods.push_back(method);
}

void Hierarchy::readVtables(ModuleId module)
{
    const facts::Facts& facts = m_linker.modules[module];
    for (const facts::Vtable& vtable : facts.vtables) {
        // The vtables used during construction belong to no class.
        std::optional<ScopeId> type;
        if (vtable.symbol.starts_with("_ZTV") && !vtable.tables.empty()) {
            type = m_linker.naming.classNamed(classNameIn(vtable.symbol), module);
            enter(*type).vtables.emplace_back(&vtable, module);
        }
        for (const facts::Table& table : vtable.tables) {
            m_tables.push_back({&table, module, &table == vtable.tables.data() ? type : std::nullopt});
            for (const auto& entry : table.entries) {
                for (const NodeId method : entry ? m_linker.nodesOf(module, *entry) : std::span<const NodeId>()) {
                    declare(method);
                    // A declaration may have a stand-in type, where a parameter's is incomplete.
                    const facts::Function& function = facts.functions[*entry];
                    if (m_types.spellingOf(indexOf(function.signature)) != "void (*)()")
                        m_methods[method].signature = function.signature;
                }
            }
        }
    }
}

void Hierarchy::readRecord(facts::RecordRef record)
{
    const auto type = m_types.scopeOf(record);
    if (!type)
        return;
    std::vector<Base> bases;
    for (const facts::Base& base : record->bases) {
        if (const auto scope = m_types.scopeOf(m_types.record(base.record, record.home)))
            bases.push_back({*scope, base.offset, base.isVirtual});
    }
    describe(*type, bases);
    if (!m_classes[*type].indices.empty())
        return;

    const ModuleId module = m_linker.idOf(*record.home);
    for (const facts::VirtualMethod& declared : record->methods) {
        const SourceName name = demangle(declared.symbol);
        const auto& known = m_classes[*type].methods;
        const auto found = std::ranges::find(known, name.name(), [this](NodeId id) { return keyOf(id); });
        const bool isNew = found == known.end();
        const NodeId method = isNew ? addMethod(*type, name.name()) : *found;
        if (isNew) {
            Node& node = m_linker.graph.nodes[method];
            m_linker.place(method, m_linker.positionOf(declared.location, module));
            node.abstract = declared.pure;
            node.native = !declared.pure;
            if (!declared.pure)
                node.symbols = {declared.symbol};
        }
        m_classes[*type].indices.emplace_back(declared.index, method);
    }
}

/// With neither RTTI nor debug information, the types that a vtable passes for are its class's bases.
void Hierarchy::readTestedTypes(ScopeId type)
{
    if (m_classes[type].described || m_classes[type].vtables.empty())
        return;
    const auto [vtable, module] = m_classes[type].vtables.front();
    std::vector<Base> bases;
    for (const facts::Table& table : vtable->tables) {
        for (const std::string& name : table.types) {
            if (name.starts_with("_ZTS") && !table.offsets.empty())
                bases.push_back({m_linker.naming.classNamed(demangle(name), module), -table.offsets.back()});
        }
    }
    if (!bases.empty())
        describe(type, bases);
}

NodeId Hierarchy::addMethod(ScopeId type, std::string_view key)
{
    const std::string& className = m_linker.graph.scopes[type].name;
    const std::string name = key == "~" ? "~" + className.substr(0, className.find('<')) + "()" : std::string(key);
    const NodeId method = m_linker.addSlot(type, name);
    declare(method);
    return method;
}

/// Without debug information a pure method has no name but that of its overriders.
void Hierarchy::addPureMethods(ScopeId type)
{
    if (m_classes[type].vtables.empty())
        return;
    const auto& entries = m_classes[type].vtables.front().first->tables.front().entries;
    for (std::uint32_t index = 0; index < entries.size(); ++index) {
        if (entries[index] || !methodsAt(type, index).empty())
            continue;
        ScopeId first = type;
        for (const ScopeId base : primaryChainOf(type)) {
            const auto& vtables = m_classes[base].vtables;
            if (!vtables.empty() && index < vtables.front().first->tables.front().entries.size())
                first = base;
        }
        if (const std::vector<NodeId> overriders = derivedMethodsAt(first, index); !overriders.empty()) {
            const std::string key(keyOf(overriders.front()));
            const std::vector<NodeId> declared = declarationsIn(first, key);
            const NodeId method = declared.empty() ? addMethod(first, key) : declared.front();
            m_classes[first].indices.emplace_back(index, method);
        }
    }
}

void Hierarchy::addOverride(NodeId method, NodeId overrider)
{
    const std::vector<NodeId> above = allOverriddenBy(method);
    if (std::ranges::find(above, overrider) != above.end())
        return;
    m_methods[overrider].overridden.push_back(method);
    m_linker.addFiller(method, overrider);
    const Signature signature = m_methods[overrider].signature;
    for (const NodeId ancestor : above) {
        if (m_methods[ancestor].signature == Signature::Unknown)
            m_methods[ancestor].signature = signature;
    }
}

std::string_view Hierarchy::keyOf(NodeId method) const
{
    return keyIn(m_linker.graph.nodes[method].name());
}

bool Hierarchy::mayHave(NodeId method, Signature signature) const
{
    const Signature own = m_methods.at(method).signature;
    return own == signature || own == Signature::Unknown;
}

std::span<const NodeId> Hierarchy::overriddenBy(NodeId method) const
{
    const auto entry = m_methods.find(method);
    return entry == m_methods.end() ? std::span<const NodeId>() : entry->second.overridden;
}

std::vector<NodeId> Hierarchy::allOverriddenBy(NodeId method) const
{
    return reachable(method, [&](NodeId id, auto visit) { std::ranges::for_each(overriddenBy(id), visit); });
}

std::vector<ScopeId> Hierarchy::ancestorsOf(ScopeId type) const
{
    return reachable(type,
                     [&](ScopeId id, auto visit) { std::ranges::for_each(classOf(id).bases, visit, &Base::type); });
}

std::vector<ScopeId> Hierarchy::descendantsOf(ScopeId type) const
{
    return reachable(type, [&](ScopeId id, auto visit) { std::ranges::for_each(classOf(id).derived, visit); });
}

/// The class and the bases at its start. One of those shares its vtable pointer, and the others are empty.
std::vector<ScopeId> Hierarchy::primaryChainOf(ScopeId type) const
{
    return reachable(type, [&](ScopeId id, auto visit) {
        for (const Base& base : classOf(id).bases) {
            if (!base.isVirtual && base.offset == 0)
                visit(base.type);
        }
    });
}

std::vector<NodeId> Hierarchy::nearest(std::vector<ScopeId> types, std::string_view key) const
{
    std::vector<NodeId> found;
    for (std::size_t next = 0; next < types.size(); ++next) {
        const Class& current = classOf(types[next]);
        const std::size_t before = found.size();
        std::ranges::copy_if(current.methods, std::back_inserter(found), [&](NodeId id) { return keyOf(id) == key; });
        for (const Base& base : found.size() == before ? std::span(current.bases) : std::span<const Base>()) {
            if (std::ranges::find(types, base.type) == types.end())
                types.push_back(base.type);
        }
    }
    // In a diamond, one side may lead past a declaration that the other has.
    HashSet<ScopeId> hidden;
    for (const NodeId method : found.size() > 1 ? std::span(found) : std::span<NodeId>()) {
        const std::vector<ScopeId> ancestors = ancestorsOf(*m_linker.graph.nodes[method].scope);
        hidden.insert(ancestors.begin() + 1, ancestors.end());
    }
    std::erase_if(found, [&](NodeId method) { return hidden.contains(*m_linker.graph.nodes[method].scope); });
    return found;
}

std::vector<NodeId> Hierarchy::declarationsIn(ScopeId type, std::string_view key) const
{
    return nearest({type}, key);
}

std::vector<NodeId> Hierarchy::entriesOf(const TableRef& table, std::uint32_t index) const
{
    if (index >= table.table->entries.size())
        return {};
    if (const auto entry = table.table->entries[index]) {
        const auto nodes = m_linker.nodesOf(table.module, *entry);
        return {nodes.begin(), nodes.end()};
    }
    return table.primaryOf ? methodsAt(*table.primaryOf, index) : std::vector<NodeId>();
}

std::vector<NodeId> Hierarchy::methodsAt(ScopeId type, std::uint32_t index) const
{
    std::vector<NodeId> found;
    for (const auto& [vtable, module] : classOf(type).vtables)
        std::ranges::copy(entriesOf({vtable->tables.data(), module}, index), std::back_inserter(found));
    sortUnique(found);
    if (!found.empty())
        return found;
    for (const ScopeId current : primaryChainOf(type)) {
        for (const auto& [at, method] : classOf(current).indices) {
            if (at == index)
                return declarationsIn(type, keyOf(method));
        }
    }
    return {};
}

std::vector<const facts::Table*> Hierarchy::tablesFor(ScopeId base, ScopeId derived, const facts::Vtable& vtable,
                                                      ModuleId module) const
{
    constexpr std::size_t mostSubobjects = 4096;
    const std::int64_t word = std::max<std::int64_t>(m_linker.modules[module].pointerSize, 1);
    std::vector<const facts::Table*> tables;
    std::vector<std::pair<ScopeId, std::int64_t>> subobjects{{derived, 0}};
    for (std::size_t next = 0; next < std::min(subobjects.size(), mostSubobjects); ++next) {
        const auto [type, offset] = subobjects[next];
        const facts::Table* table = tableAt(vtable, offset);
        if (!table)
            continue;
        if (type == base)
            tables.push_back(table);
        for (const Base& inner : classOf(type).bases) {
            const std::int64_t at = std::ssize(table->offsets) + 1 + inner.offset / word;
            if (!inner.isVirtual)
                subobjects.emplace_back(inner.type, offset + inner.offset);
            else if (at >= 0 && at < std::ssize(table->offsets))
                subobjects.emplace_back(inner.type, offset + table->offsets[at]);
        }
    }
    return tables;
}

std::vector<NodeId> Hierarchy::derivedMethodsAt(ScopeId type, std::uint32_t index) const
{
    std::vector<NodeId> found;
    for (const ScopeId derived : descendantsOf(type)) {
        for (const auto& [vtable, module] : classOf(derived).vtables) {
            for (const facts::Table* table : tablesFor(type, derived, *vtable, module)) {
                const auto primaryOf = table == vtable->tables.data() ? std::optional(derived) : std::nullopt;
                std::ranges::copy(entriesOf({table, module, primaryOf}, index), std::back_inserter(found));
            }
        }
    }
    sortUnique(found);
    return found;
}

} // namespace arcscope
