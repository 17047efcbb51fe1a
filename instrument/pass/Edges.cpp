#include "instrument/pass/Stages.h"

#include <llvm/Analysis/BlockFrequencyInfo.h>
#include <llvm/Analysis/BranchProbabilityInfo.h>
#include <llvm/IR/Instructions.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace arcscope::instrument {
namespace {

struct Jump {
    llvm::BasicBlock* from = nullptr;
    unsigned successor = 0;

    llvm::BasicBlock* to() const { return from->getTerminator()->getSuccessor(successor); }
    bool isOnlyWayOut() const { return from->getTerminator()->getNumSuccessors() == 1; }
    bool isOnlyWayIn() const { return to()->hasNPredecessors(1); }

    /// A computed goto lands on the address of its label, where nothing can come between.
    bool isCountable() const
    {
        return isOnlyWayOut() || isOnlyWayIn() || !llvm::isa<llvm::IndirectBrInst>(from->getTerminator());
    }

    llvm::BasicBlock::iterator makePlace() const
    {
        if (isOnlyWayOut() && llvm::isa<llvm::BranchInst>(from->getTerminator()))
            return from->getTerminator()->getIterator();
        if (isOnlyWayIn())
            return to()->getFirstInsertionPt();
        if (!to()->isLandingPad())
            return llvm::SplitKnownCriticalEdge(from->getTerminator(), successor)->getFirstInsertionPt();
        llvm::SmallVector<llvm::BasicBlock*, 2> pads;
        llvm::SplitLandingPadPredecessors(to(), from, ".counted", ".others", pads);
        return pads.front()->getFirstInsertionPt();
    }
};

} // namespace

void markEdges(Ledger& ledger, llvm::Function& function, facts::FlowChart chart, TallyId entry,
               llvm::FunctionAnalysisManager& analyses)
{
    const auto& frequencies = analyses.getResult<llvm::BlockFrequencyAnalysis>(function);
    const auto& probabilities = analyses.getResult<llvm::BranchProbabilityAnalysis>(function);
    const flow::Network network = networkOf(chart.shape);

    // The tree takes the heaviest edges: first those that cannot be counted, and last the entry, which is anyway.
    constexpr std::uint64_t uncountable = UINT64_MAX;
    IdVector<flow::EdgeId, std::uint64_t> weights(network.size(), uncountable);
    weights[flow::Shape::entry()] = 0;
    const auto weightOf = [](llvm::BlockFrequency frequency) { return frequency.getFrequency() / 4 + 1; };
    std::vector<llvm::BasicBlock*> blocks;
    std::vector<Jump> jumps;
    for (llvm::BasicBlock& block : function) {
        const llvm::BlockFrequency frequency = frequencies.getBlockFreq(&block);
        // An open block has a call, whose mark takes this one in.
        weights[flow::Shape::body(blocks.size())] = chart.shape.open[blocks.size()] ? 1 : weightOf(frequency);
        blocks.push_back(&block);
        for (unsigned successor = 0; successor < block.getTerminator()->getNumSuccessors(); ++successor) {
            const Jump jump{&block, successor};
            if (jump.isCountable())
                weights[chart.shape.jump(jumps.size())] =
                    weightOf(frequency * probabilities.getEdgeProbability(&block, successor)) + 1;
            jumps.push_back(jump);
        }
    }

    const auto tree = flow::heaviestTree(network, weights);
    IdVector<flow::EdgeId, std::optional<TallyId>> tallies(network.size());
    tallies[flow::Shape::entry()] = entry;
    for (std::size_t block = 0; block < blocks.size(); ++block) {
        if (const flow::EdgeId edge = flow::Shape::body(block); !tree[edge])
            tallies[edge] = block == 0 ? entry : ledger.markEvent(blocks[block]->getFirstInsertionPt());
    }
    for (std::size_t jump = 0; jump < jumps.size(); ++jump) {
        if (const flow::EdgeId edge = chart.shape.jump(jump); !tree[edge] && weights[edge] != uncountable)
            tallies[edge] = ledger.markEvent(jumps[jump].makePlace());
    }
    ledger.probes().flows.push_back({std::move(chart), std::move(tallies)});
    analyses.invalidate(function, llvm::PreservedAnalyses::none());
}

} // namespace arcscope::instrument
