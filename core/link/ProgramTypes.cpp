#include "core/link/ProgramTypes.h"

namespace arcscope {

using namespace facts;

ProgramTypes::ProgramTypes(Linker& linker) : m_linker(linker)
{
    for (const Facts& module : linker.modules) {
        for (const Record& record : module.records) {
            const RecordRef ref{&record, &module};
            RecordRef& first = m_records.try_emplace(record.key, ref).first->second;
            if (record.defined && !first->defined)
                first = ref;
            else if (record.defined && first.home != &module)
                m_laterRecords.try_emplace({record.key, &module}, ref);
        }
        for (const Variable& variable : module.variables) {
            if (variable.internal)
                continue;
            VariableRef& best = m_variables[variable.symbol];
            if (!best.variable || best.variable->type == Type{})
                best = {&variable, &module};
        }
        for (const Spelling& spelling : module.spellings)
            m_spellings.try_emplace(spelling.key, spelling.text);
    }
}

RecordRef ProgramTypes::record(TypeKey key, const Facts* home) const
{
    if (const auto own = m_laterRecords.find({key, home}); own != m_laterRecords.end())
        return own->second;
    const auto first = m_records.find(key);
    return first == m_records.end() ? RecordRef{} : first->second;
}

ProgramTypes::VariableRef ProgramTypes::variable(VariableId id, const Facts& home) const
{
    const Variable& own = home.variables[id];
    return own.internal ? VariableRef{&own, &home} : m_variables.at(own.symbol);
}

std::optional<ScopeId> ProgramTypes::scopeOf(RecordRef record)
{
    if (!record)
        return std::nullopt;
    if (const auto known = m_scopes.find(record.record); known != m_scopes.end())
        return known->second;

    // Debug information spells template arguments its own way, so a mangled name goes first.
    const ModuleId module = m_linker.idOf(*record.home);
    std::optional<ScopeId> scope;
    if (record->witness.starts_with("_ZTS"))
        scope = m_linker.naming.classNamed(demangle(record->witness), module);
    else if (!record->witness.empty())
        scope = m_linker.naming.scopeAround(demangle(canonicalSymbol(record->witness)), module);
    if (!scope && !record->name.empty())
        scope = m_linker.naming.classNamed(splitName(record->name), module);
    if (scope) {
        m_linker.graph.scopes[*scope].kind = record->isClass ? ScopeKind::Class : ScopeKind::Struct;
        m_scopes[record.record] = *scope;
    }
    return scope;
}

std::string_view ProgramTypes::spellingOf(std::uint64_t key) const
{
    const auto entry = m_spellings.find(key);
    return entry == m_spellings.end() ? "(function pointer)" : entry->second;
}

Place ProgramTypes::rootOf(const Access& access, const Facts& home) const
{
    if (access.root == Access::Root::Variable && access.variable) {
        const auto [found, owner] = variable(*access.variable, home);
        return {found->type, owner, 0, found->stride};
    }
    if (access.root == Access::Root::Named || !access.function)
        return {};
    const Definition& definition = m_linker.definitionOf(m_linker.nodes[m_linker.idOf(home)][*access.function]);
    const Facts* owner = &m_linker.modules[definition.module];
    if (access.root == Access::Root::Result)
        return {definition.function->result.pointee(), owner};
    // The first argument of a static member may be anything.
    if (definition.member && definition.function->owner > Owner::Namespace)
        return {{Type::Kind::Record, 0, definition.function->ownerKey}, owner};
    return {};
}

} // namespace arcscope
