#pragma once

#include <llvm/ADT/DenseMap.h>

#include <optional>
#include <string>

namespace llvm {
class DataLayout;
class DILocalVariable;
class DIType;
class Function;
class Value;
} // namespace llvm

namespace arcscope::instrument {

/// An expression of the source.
struct Named {
    std::string name;
    const llvm::DIType* type = nullptr; ///< may be unknown
};

/// Without typedefs and qualifiers.
const llvm::DIType* plainType(const llvm::DIType* type);

/// Spells the places that one function stores to.
class ValueNames {
public:
    explicit ValueNames(llvm::Function& function);

    /// "sum", "ray->depth", "table[]" or "*out". Empty for a temporary of the compiler.
    std::optional<Named> placeAt(const llvm::Value* address) const;

    const llvm::DILocalVariable* variableAt(const llvm::Value* address) const { return m_variables.lookup(address); }

private:
    std::optional<Named> wholeAt(const llvm::Value* address, unsigned depth) const;
    std::optional<Named> placeAt(const llvm::Value* address, unsigned depth) const;

    const llvm::DataLayout& m_layout;
    llvm::DenseMap<const llvm::Value*, const llvm::DILocalVariable*> m_variables;
};

} // namespace arcscope::instrument
