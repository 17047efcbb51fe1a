#pragma once

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/SmallVector.h>

namespace llvm {
class DILocalVariable;
class Function;
class Value;
} // namespace llvm

namespace arcscope::scanning {

/// The source variables of one function body.
class Locals {
public:
    explicit Locals(const llvm::Function& function);

    /// The variable that lives at an address.
    const llvm::DILocalVariable* at(const llvm::Value* address) const { return m_addresses.lookup(address); }

    /// In optimised code, the variable that first holds a value.
    const llvm::DILocalVariable* holding(const llvm::Value* value) const { return m_values.lookup(value); }

    /// All values ever stored at an address, if it is a stack slot that is only loaded from and stored to.
    const llvm::SmallVectorImpl<const llvm::Value*>* storesTo(const llvm::Value* address);

private:
    llvm::DenseMap<const llvm::Value*, const llvm::DILocalVariable*> m_addresses;
    llvm::DenseMap<const llvm::Value*, const llvm::DILocalVariable*> m_values;
    llvm::SmallVector<const llvm::Value*> m_stored;
};

/// The value under any casts that change no bits.
const llvm::Value* withoutCasts(const llvm::Value* value);

} // namespace arcscope::scanning
