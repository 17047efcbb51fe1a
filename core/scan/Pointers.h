#pragma once

#include "core/facts/Facts.h"
#include "core/scan/Locals.h"

namespace llvm {
class CallBase;
class Constant;
class MemTransferInst;
} // namespace llvm

namespace arcscope::scanning {

class Tables;

/// Records how function pointers move through one body. Pointers to data, which are most, leave no trace.
class Pointers {
public:
    Pointers(const llvm::Function& function, Tables& tables);

    /// Where the callee of a dispatched call comes from.
    std::vector<facts::Endpoint> sourcesOfCallee(const llvm::CallBase& call);

    /// Returns Call::opaqueArguments.
    std::uint32_t pass(const llvm::CallBase& call, std::optional<facts::FunctionId> callee);
    void store(const llvm::Value* value, const llvm::Value* address);
    void copy(const llvm::MemTransferInst& copy);
    void giveBack(const llvm::Value* value);

private:
    /// What this module alone can tell of a value or a destination.
    enum class Nature : std::uint8_t { Data, Opaque, Pending, Function };

    struct Origin {
        Nature nature = Nature::Opaque;
        facts::Endpoint endpoint;
    };
    using Origins = llvm::SmallVector<Origin, 1>;

    /// `wanted` says that the value is used as a function pointer, whatever its type.
    Origins originsOf(const llvm::Value* value, bool wanted, const llvm::CallBase* call = nullptr);
    Origin originOfLeaf(const llvm::Value* value, bool wanted);
    void addLoaded(Origins& origins, const llvm::Value* address);
    Nature natureAt(const facts::Access& access);
    Nature natureOf(const llvm::DILocalVariable* variable);
    void storeConstant(const llvm::Constant& constant, const llvm::Value* address);
    void storeOrigins(const llvm::Value* address, std::int64_t offset, const Origins& origins);
    void passContents(const llvm::Value* object, const facts::Endpoint& to);
    void expose(const llvm::Value* value, const facts::Endpoint& to, bool wholeObjects);

    const llvm::Function& m_function;
    Tables& m_tables;
    facts::FunctionId m_id;
    Locals m_locals;
};

} // namespace arcscope::scanning
