#pragma once

#include "core/scan/DebugTypes.h"

#include <llvm/ADT/STLFunctionalExtras.h>

namespace llvm {
class AllocaInst;
class DataLayout;
class FunctionType;
} // namespace llvm

namespace arcscope::scanning {

/// The facts under construction, and the ids that they give to a module's functions and variables.
class Tables {
public:
    Tables(const llvm::Module& module, facts::Facts& facts);

    const llvm::Module& module() const { return m_module; }
    facts::Facts& facts() { return m_facts; }
    DebugTypes& types() { return m_types; }

    /// Whether the module has C++ or Rust names.
    bool mangled() const { return m_mangled; }
    bool optimised() const { return m_facts.optimised; }

    /// For a function, or an alias of one.
    std::optional<facts::FunctionId> functionOf(const llvm::Value* value) const;

    /// Fills in what debug information says about a function with a body.
    void describe(facts::FunctionId id, const llvm::DISubprogram& subprogram);

    /// The function of a subprogram, which may survive only as inlined code.
    facts::FunctionId functionOf(const llvm::DISubprogram& subprogram);

    facts::VariableId variableOf(const llvm::GlobalVariable& variable);
    facts::VariableId variableOf(const llvm::DILocalVariable& variable);
    facts::Signature signatureOf(const llvm::FunctionType* type);

    /// The name under which a type test and a vtable know a class. Internal classes get "#" and a number.
    std::string nameOfTypeId(const llvm::Metadata* id);

    /// Visits each function that a constant holds, with its offset.
    void forEachFunctionIn(const llvm::Constant& constant,
                           llvm::function_ref<void(facts::FunctionId, std::int64_t)> visit) const;

private:
    void addSymbol(const llvm::GlobalValue& value, const llvm::Type* type);

    const llvm::Module& m_module;
    facts::Facts& m_facts;
    DebugTypes m_types;
    bool m_mangled = false;
    llvm::DenseMap<const llvm::Value*, facts::FunctionId> m_functions;
    llvm::DenseMap<const llvm::DISubprogram*, facts::FunctionId> m_subprograms;
    llvm::DenseMap<const void*, facts::VariableId> m_variables;
    llvm::DenseMap<const llvm::FunctionType*, facts::Signature> m_signatures;
    llvm::DenseMap<const llvm::Metadata*, std::uint32_t> m_typeIds;
    llvm::DenseMap<const llvm::DICompileUnit*, std::pair<std::uint32_t, std::string>> m_units;
};

} // namespace arcscope::scanning
