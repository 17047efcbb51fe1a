#pragma once

#include "core/facts/Places.h"
#include "core/link/Linker.h"

namespace arcscope {

/// The source types of all modules. What one module only declares, another defines.
class ProgramTypes final : public facts::Places {
public:
    struct VariableRef {
        const facts::Variable* variable = nullptr;
        const facts::Facts* home = nullptr;
    };

    explicit ProgramTypes(Linker& linker);

    facts::RecordRef record(facts::TypeKey key, const facts::Facts* home) const override;

    /// The one description of a variable that all modules share.
    VariableRef variable(facts::VariableId id, const facts::Facts& home) const;

    /// Empty for a record with no name.
    std::optional<ScopeId> scopeOf(facts::RecordRef record);

    /// How a function type or a signature is written.
    std::string_view spellingOf(std::uint64_t key) const;

private:
    facts::Place rootOf(const facts::Access& access, const facts::Facts& home) const override;

    Linker& m_linker;
    HashMap<facts::TypeKey, facts::RecordRef> m_records;
    /// Definitions that come after the first of their name, which in C or in an anonymous namespace may differ.
    HashMap<std::pair<facts::TypeKey, const facts::Facts*>, facts::RecordRef> m_laterRecords;
    HashMap<std::string_view, VariableRef> m_variables;
    HashMap<const facts::Record*, ScopeId> m_scopes;
    HashMap<std::uint64_t, std::string_view> m_spellings;
};

} // namespace arcscope
