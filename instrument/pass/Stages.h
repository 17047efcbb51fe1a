#pragma once

#include "instrument/pass/Ledger.h"

#include <llvm/ADT/DenseSet.h>
#include <llvm/IR/PassManager.h>

namespace arcscope::instrument {

enum class TraceAt : std::uint8_t { Blocks, Exits, Both };

/// How much debug information the user asked for. The driver asks for all, which the facts need.
enum class DebugInfo : std::uint8_t { Keep, Lines, None };

struct Options {
    bool edges = false;
    std::vector<std::string> trace; ///< glob patterns
    TraceAt traceAt = TraceAt::Both;
    DebugInfo debugInfo = DebugInfo::Keep;
    bool dropTypeTests = false; ///< the driver asked for them, and not the user
};

// The first stage.

void markSource(Ledger& ledger, const Options& options, llvm::FunctionAnalysisManager& analyses);
/// Marks the edges off a spanning tree, which may split some. The function's entry is marked already.
void markEdges(Ledger& ledger, llvm::Function& function, facts::FlowChart chart, TallyId entry,
               llvm::FunctionAnalysisManager& analyses);
void traceValues(Ledger& ledger, llvm::Function& function, TraceAt at);
/// Brings the runtime into the calls that set signal handlers, and those that end the program abruptly.
void interceptSystemCalls(llvm::Module& module);

// Between the stages.

/// Makes one of the marks that no barrier parts. Returns whether there were any.
bool combineMarks(Ledger& ledger, llvm::Function& function);

// The last stage.

/// Functions that are entered only from instrumented code of this module.
using InnerFunctions = llvm::DenseSet<const llvm::Function*>;

/// Moves the first mark of such a function into the marks of its calls.
InnerFunctions foldIntoCallers(Ledger& ledger);
/// Lets the loops that might be vectorised count in registers.
void countLoopsInRegisters(Ledger& ledger, llvm::Function& function, llvm::FunctionAnalysisManager& analyses);
/// Turns marks into counting.
void lowerMarks(Ledger& ledger, const InnerFunctions& inner);
/// Adds the facts, the description for the runtime, and the prefixes of functions.
void publish(Ledger& ledger);

} // namespace arcscope::instrument
