#pragma once

#include "core/facts/Facts.h"
#include "core/support/HashMap.h"

namespace arcscope::facts {

/// The functions from `first` up to `limit`.
struct FunctionRange {
    FunctionId first{};
    FunctionId limit{};

    bool holds(FunctionId id) const { return first <= id && id < limit; }
};

/// Joins the facts of a module whose bodies are scanned in parts. Each part grows from its own copy of the outline:
/// the facts that the module gives before any body is read.
class Parts {
public:
    explicit Parts(Facts& outline);

    /// For a copy in which `bodies` have been scanned: what that has added. The copy is used up.
    Facts takeGrowth(FunctionRange bodies);

    /// Adds such a growth to the outline.
    void add(Facts growth, FunctionRange bodies);

private:
    void addRecord(Record record);

    Facts& m_facts;
    struct {
        std::size_t files, functions, variables, dispatchedCalls, flows, spellings;
    } m_outline;

    // What parts have added, by its encoded form: several may meet the same file, inlined function or variable.
    HashMap<std::string, PathId> m_files;
    HashMap<std::string, FunctionId> m_functions;
    HashMap<std::string, VariableId> m_variables;
    HashMap<TypeKey, std::size_t> m_records;
};

} // namespace arcscope::facts
