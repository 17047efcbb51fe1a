#include "instrument/pass/Stages.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/Transforms/Utils/LoopSimplify.h>
#include <llvm/Transforms/Utils/PromoteMemToReg.h>
#include <llvm/Transforms/Utils/ScalarEvolutionExpander.h>

namespace arcscope::instrument {
namespace {

/// None, if the loop does anything that must be counted as it happens.
std::vector<Mark> marksToKeepIn(const llvm::Loop& loop)
{
    std::vector<Mark> marks;
    for (llvm::BasicBlock* block : loop.blocks()) {
        for (llvm::Instruction& instruction : *block) {
            const auto mark = asMark(instruction);
            if (isBarrier(instruction) || (mark && mark->kind != MarkKind::Once))
                return {};
            if (mark)
                marks.push_back(*mark);
        }
    }
    return marks;
}

} // namespace

void countLoopsInRegisters(Ledger& ledger, llvm::Function& function, llvm::FunctionAnalysisManager& analyses)
{
    if (function.hasOptNone())
        return;
    auto& loops = analyses.getResult<llvm::LoopAnalysis>(function);
    auto& dominators = analyses.getResult<llvm::DominatorTreeAnalysis>(function);
    std::vector<llvm::AllocaInst*> sums;
    for (llvm::Loop* loop : loops.getLoopsInPreorder()) {
        const std::vector<Mark> marks = loop->isInnermost() ? marksToKeepIn(*loop) : std::vector<Mark>();
        if (marks.empty())
            continue;
        auto& evolution = analyses.getResult<llvm::ScalarEvolutionAnalysis>(function);
        llvm::simplifyLoop(loop, &dominators, &loops, &evolution, nullptr, nullptr, false);
        if (!loop->isInnermost() || !loop->isLoopSimplifyForm() || !loop->getExitBlock() || !loop->getExitingBlock() ||
            !evolution.hasLoopInvariantBackedgeTakenCount(loop))
            continue;

        llvm::IRBuilder<> before(loop->getLoopPreheader()->getTerminator());
        llvm::IRBuilder<> after(&*loop->getExitBlock()->getFirstInsertionPt());
        llvm::Type* word = before.getInt64Ty();
        llvm::SCEVExpander expander(evolution, "rounds");
        const llvm::SCEV* backEdges = evolution.getTruncateOrZeroExtend(evolution.getBackedgeTakenCount(loop), word);
        const bool roundsAreKnown = expander.isSafeToExpandAt(backEdges, &*after.GetInsertPoint());
        std::vector<TallyId> tallies;
        for (const Mark& mark : marks) {
            llvm::Value* times = nullptr;
            if (roundsAreKnown && dominators.dominates(mark.call->getParent(), loop->getExitingBlock()) &&
                dominators.dominates(mark.call->getParent(), loop->getLoopLatch())) {
                times =
                    after.CreateAdd(expander.expandCodeFor(backEdges, word, after.GetInsertPoint()), after.getInt64(1));
            } else {
                auto* sum = sums.emplace_back(llvm::IRBuilder<>(&function.getEntryBlock().front()).CreateAlloca(word));
                before.CreateStore(before.getInt64(0), sum);
                llvm::IRBuilder<> within(mark.call);
                within.CreateStore(within.CreateAdd(within.CreateLoad(word, sum), within.getInt64(1)), sum);
                times = after.CreateLoad(word, sum);
            }
            addMark(after, MarkKind::Times, mark.number, times);
            tallies.push_back(mark.tally());
            mark.call->eraseFromParent();
        }
        const std::size_t all = indexOf(ledger.groupOf(tallies));
        addMark(before, MarkKind::Pending, all, before.getInt64(1));
        addMark(after, MarkKind::Pending, all, after.getInt64(UINT64_MAX));
    }
    llvm::PromoteMemToReg(sums, dominators);
    analyses.invalidate(function, llvm::PreservedAnalyses::none());
}

} // namespace arcscope::instrument
