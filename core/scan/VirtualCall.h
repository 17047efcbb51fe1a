#pragma once

#include <cstdint>
#include <optional>

namespace llvm {
class CallBase;
class GEPOperator;
class Metadata;
class Value;
} // namespace llvm

// The shapes of code that clang emits to read a vtable.

namespace arcscope::scanning {

struct VtableEntry {
    const llvm::Value* object = nullptr;
    std::optional<std::uint32_t> index; ///< empty for a pointer to a member
    const llvm::Metadata* testedType = nullptr;
};

/// Recognises `pointer`, which `call` may call, as an entry of its receiver's vtable.
std::optional<VtableEntry> asVtableEntry(const llvm::Value* pointer, const llvm::CallBase& call);

/// If the address is that of a virtual base, where the vtable holds its offset.
std::optional<std::int64_t> virtualBaseIn(const llvm::GEPOperator& address);

} // namespace arcscope::scanning
