#pragma once

#include "core/facts/Facts.h"

#include <llvm/ADT/DenseMap.h>
#include <llvm/ADT/StringMap.h>

namespace llvm {
class CallBase;
class DIFile;
class DILocation;
class Function;
class Value;
} // namespace llvm

namespace arcscope {

/// Leads from the code of a module that has been scanned to its facts.
class FactIndex {
public:
    /// Files that the facts lack are added to them.
    explicit FactIndex(facts::Facts& facts);

    std::optional<facts::FunctionId> idOf(const llvm::Value* function) const;
    facts::Location locationOf(const llvm::DILocation* location);

    struct SourceCall {
        facts::FunctionId caller{};
        std::optional<facts::FunctionId> callee; ///< empty for a dispatched call
        facts::Location location;
    };

    /// Empty for what the source would not name a call: an intrinsic, assembly, or a profiler's own.
    std::optional<SourceCall> sourceCallOf(const llvm::CallBase& call);

    /// Blocks are in the function's order, and jumps in that of blocks and their successors.
    facts::FlowChart chartOf(const llvm::Function& function);

private:
    facts::Facts& m_facts;
    llvm::StringMap<facts::FunctionId> m_functions;
    llvm::DenseMap<const llvm::DIFile*, facts::PathId> m_files;
};

} // namespace arcscope
