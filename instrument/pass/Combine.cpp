#include "instrument/pass/Stages.h"

#include <llvm/ADT/SCCIterator.h>
#include <llvm/Analysis/CallGraph.h>
#include <llvm/IR/Instructions.h>

namespace arcscope::instrument {
namespace {

/// The first mark that runs once whenever these instructions do.
template <class Instructions> std::optional<Mark> firstMarkOf(Instructions&& instructions)
{
    for (llvm::Instruction& instruction : instructions) {
        if (const auto mark = asMark(instruction); mark && mark->kind == MarkKind::Once)
            return mark;
        if (isBarrier(instruction))
            break;
    }
    return std::nullopt;
}

/// The mark just before each call of the function. Empty if it can be entered in any other way.
std::vector<Mark> marksOfCalls(llvm::Function& function)
{
    std::vector<Mark> marks;
    if (!function.hasLocalLinkage())
        return marks;
    for (const llvm::Use& use : function.uses()) {
        auto* call = llvm::dyn_cast<llvm::CallBase>(use.getUser());
        if (!call || !call->isCallee(&use))
            return {};
        const auto mark =
            firstMarkOf(llvm::make_range(std::next(call->getReverseIterator()), call->getParent()->rend()));
        if (!mark)
            return {};
        marks.push_back(*mark);
    }
    return marks;
}

} // namespace

bool combineMarks(Ledger& ledger, llvm::Function& function)
{
    // Unoptimised code keeps each mark where it is, so that its counts are exact even at a fault.
    if (function.hasOptNone())
        return false;
    bool changed = false;
    std::optional<Mark> first;
    std::vector<TallyId> parts;
    const auto endStretch = [&] {
        if (parts.size() > 1)
            setTally(*first, ledger.groupOf(parts));
        changed |= parts.size() > 1;
        parts.clear();
    };
    for (llvm::BasicBlock& block : function) {
        for (llvm::Instruction& instruction : llvm::make_early_inc_range(block)) {
            if (const auto mark = asMark(instruction); mark && mark->kind == MarkKind::Once) {
                parts.push_back(mark->tally());
                if (parts.size() == 1)
                    first = mark;
                else
                    instruction.eraseFromParent();
            } else if (!parts.empty() && isBarrier(instruction)) {
                endStretch();
            }
        }
        endStretch();
    }
    return changed;
}

InnerFunctions foldIntoCallers(Ledger& ledger)
{
    InnerFunctions inner;
    llvm::CallGraph graph(ledger.module);
    // Callees come first, so what they hand up is handed on.
    for (auto cycle = llvm::scc_begin(&graph); !cycle.isAtEnd(); ++cycle) {
        for (const llvm::CallGraphNode* node : *cycle) {
            llvm::Function* function = node->getFunction();
            const std::vector<Mark> calls = function ? marksOfCalls(*function) : std::vector<Mark>();
            if (calls.empty())
                continue;
            inner.insert(function);
            const auto own = function->hasOptNone() ? std::nullopt : firstMarkOf(function->getEntryBlock());
            if (!own || llvm::any_of(calls, [&](const Mark& mark) { return mark.call == own->call; }))
                continue;
            for (const Mark& mark : calls)
                setTally(mark, ledger.groupOf({mark.tally(), own->tally()}));
            own->call->eraseFromParent();
        }
    }
    return inner;
}

} // namespace arcscope::instrument
