#include "core/scan/Chart.h"

#include "core/scan/Body.h"
#include "core/scan/DebugTypes.h"
#include "core/support/Sorted.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/IntrinsicInst.h>

namespace arcscope {
namespace {

using llvm::dyn_cast;

std::string labelOf(const llvm::Instruction& exit, unsigned successor)
{
    if (const auto* choice = dyn_cast<llvm::SwitchInst>(&exit)) {
        if (successor == 0)
            return "default";
        return "case " + llvm::toString((choice->case_begin() + (successor - 1))->getCaseValue()->getValue(), 10, true);
    }
    if (llvm::isa<llvm::InvokeInst>(exit))
        return successor == 0 ? "" : "unwind";
    if (llvm::isa<llvm::BranchInst>(exit) && exit.getNumSuccessors() == 2)
        return successor == 0 ? "true" : "false";
    return "";
}

bool mayNotComeBackOnce(const llvm::Instruction& instruction)
{
    const auto* call = dyn_cast<llvm::CallBase>(&instruction);
    if (!call || llvm::isa<llvm::InstrProfInstBase>(call))
        return false;
    const llvm::Function* callee = call->getCalledFunction();
    return !(callee && scanning::isInstrumentation(callee->getName())) && (!call->willReturn() || call->mayThrow());
}

/// A plain jump or a cleanup carries the line of a brace, or of code that has run already.
bool standsForItsLine(const llvm::Instruction& instruction)
{
    const auto* jump = dyn_cast<llvm::BranchInst>(&instruction);
    const bool isAlone = &instruction == &instruction.getParent()->front();
    return instruction.getDebugLoc() && instruction.getDebugLoc().getLine() > 0 &&
           !instruction.isLifetimeStartOrEnd() && (!jump || jump->isConditional() || isAlone);
}

} // namespace

FactIndex::FactIndex(facts::Facts& facts) : m_facts(facts)
{
    for (const facts::FunctionId id : facts.functions.ids())
        m_functions.try_emplace(facts.functions[id].symbol, id);
}

std::optional<facts::FunctionId> FactIndex::idOf(const llvm::Value* function) const
{
    if (!llvm::isa<llvm::GlobalValue>(function))
        return std::nullopt;
    const auto found = m_functions.find(llvm::GlobalValue::dropLLVMManglingEscape(function->getName()));
    return found == m_functions.end() ? std::nullopt : std::optional(found->second);
}

facts::Location FactIndex::locationOf(const llvm::DILocation* location)
{
    if (!location || !location->getFile() || location->getFilename().empty())
        return {};
    const auto [entry, isNew] = m_files.try_emplace(location->getFile());
    if (isNew) {
        const std::string path = scanning::pathOf(*location->getFile());
        entry->second = static_cast<facts::PathId>(std::ranges::find(m_facts.files, path) - m_facts.files.begin());
        if (!m_facts.files.has(entry->second))
            m_facts.files.add(path);
    }
    return {entry->second, location->getLine()};
}

std::optional<FactIndex::SourceCall> FactIndex::sourceCallOf(const llvm::CallBase& call)
{
    const llvm::Value* called = call.getCalledOperand()->stripPointerCasts();
    auto caller = idOf(call.getFunction());
    if (!caller || call.isInlineAsm() || llvm::isa<llvm::IntrinsicInst>(call) ||
        (llvm::isa<llvm::GlobalValue>(called) && scanning::isInstrumentation(called->getName())))
        return std::nullopt;
    if (const llvm::DILocation* at = call.getDebugLoc(); at && at->getInlinedAt()) {
        const llvm::DISubprogram* owner = at->getScope()->getSubprogram();
        const auto known =
            m_functions.find(owner->getLinkageName().empty() ? owner->getName() : owner->getLinkageName());
        if (known != m_functions.end())
            caller = known->second;
    }
    return SourceCall{*caller, idOf(called), locationOf(call.getDebugLoc())};
}

facts::FlowChart FactIndex::chartOf(const llvm::Function& function)
{
    llvm::DenseMap<const llvm::BasicBlock*, std::uint32_t> numbers;
    for (const llvm::BasicBlock& block : function)
        numbers.try_emplace(&block, numbers.size());

    facts::FlowChart chart{*idOf(&function)};
    for (const llvm::BasicBlock& block : function) {
        const llvm::Instruction& exit = *block.getTerminator();
        chart.shape.open.push_back(exit.getNumSuccessors() == 0 || llvm::any_of(block, mayNotComeBackOnce));
        for (unsigned successor = 0; successor < exit.getNumSuccessors(); ++successor) {
            chart.shape.jumps.push_back({numbers[&block], numbers[exit.getSuccessor(successor)]});
            chart.labels.push_back(labelOf(exit, successor));
        }
        std::vector<facts::Location>& lines = chart.lines.emplace_back();
        for (const llvm::Instruction& instruction : llvm::make_filter_range(block, standsForItsLine))
            lines.push_back(locationOf(instruction.getDebugLoc()));
        if (const llvm::DISubprogram* head = function.getSubprogram(); head && block.isEntryBlock())
            lines.push_back(m_facts.functions[chart.function].location);
        sortUnique(lines);
    }
    return chart;
}

} // namespace arcscope
