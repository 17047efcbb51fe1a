#pragma once

#include "core/scan/Chart.h"

#include <llvm/IR/Module.h>

#include <map>

// Instrumenting has two stages. Before any optimisation, each event of the source gets a mark: a call that touches
// none of the program's memory and costs the inliner nothing. The optimiser keeps each mark running exactly as often as
// its event. After inlining, the marks that always run together become one, and only what is left gets a counter.

namespace llvm {
class CallInst;
class IRBuilderBase;
} // namespace llvm

namespace arcscope::instrument {

using facts::TallyId;

enum class MarkKind : std::uint8_t {
    Once,     ///< a tally happens
    Times,    ///< it has happened `operand` times
    Pending,  ///< `operand` is 1 before a loop that keeps the tally's count to itself, and -1 after it
    Dispatch, ///< a site calls `operand`
};

struct Mark {
    llvm::CallInst* call = nullptr;
    MarkKind kind = MarkKind::Once;
    std::uint32_t number = 0;
    llvm::Value* operand = nullptr;

    TallyId tally() const { return TallyId{number}; }
};

std::optional<Mark> asMark(llvm::Instruction& instruction);
void addMark(llvm::IRBuilderBase& builder, MarkKind kind, std::size_t number, llvm::Value* operand = nullptr);
void setTally(const Mark& mark, TallyId tally);

/// Whether the program may stop, wait or leave here, in a way that it could notice.
bool isBarrier(llvm::Instruction& instruction);

/// What is known about one module, from the first stage to the last.
class Ledger {
public:
    /// Scans the module.
    explicit Ledger(llvm::Module& module);
    Ledger(const Ledger&) = delete;
    Ledger& operator=(const Ledger&) = delete;

    facts::Probes& probes() { return *facts.probes; }

    /// Marks a new event before an instruction.
    TallyId markEvent(llvm::BasicBlock::iterator before);

    /// The tally of all these, happening together.
    TallyId groupOf(std::vector<TallyId> parts);

    /// The module's ArcscopeModule. It is filled in last.
    llvm::GlobalVariable& description();

    llvm::Module& module;
    facts::Facts facts;
    FactIndex index;
    std::uint64_t codeHash;

private:
    std::map<std::vector<TallyId>, TallyId> m_groups;
};

/// Calls a function of the runtime. With no `result`, it returns nothing.
llvm::CallInst* callRuntime(llvm::IRBuilderBase& builder, llvm::StringRef name, llvm::ArrayRef<llvm::Value*> arguments,
                            llvm::Type* result = nullptr);

} // namespace arcscope::instrument
