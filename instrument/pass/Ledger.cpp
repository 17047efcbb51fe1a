#include "instrument/pass/Ledger.h"

#include "core/scan/Scan.h"

#include <llvm/ADT/SmallVectorExtras.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/StructuralHash.h>

namespace arcscope::instrument {
namespace {

constexpr llvm::StringRef markPrefix = "__arcscope_mark";

} // namespace

std::optional<Mark> asMark(llvm::Instruction& instruction)
{
    auto* call = llvm::dyn_cast<llvm::CallInst>(&instruction);
    const llvm::Function* callee = call ? call->getCalledFunction() : nullptr;
    if (!callee || !callee->isDeclaration() || callee->isIntrinsic() || !callee->getName().starts_with(markPrefix))
        return std::nullopt;
    return Mark{call, static_cast<MarkKind>(callee->getName().back() - '0'),
                static_cast<std::uint32_t>(llvm::cast<llvm::ConstantInt>(call->getArgOperand(0))->getZExtValue()),
                call->arg_size() > 1 ? call->getArgOperand(1) : nullptr};
}

void addMark(llvm::IRBuilderBase& builder, MarkKind kind, std::size_t number, llvm::Value* operand)
{
    llvm::SmallVector<llvm::Value*, 2> arguments{builder.getInt32(number)};
    if (operand)
        arguments.push_back(operand);
    llvm::CallInst* call = callRuntime(builder, markPrefix.str() + std::to_string(indexOf(kind)), arguments);
    if (llvm::Function* function = call->getCalledFunction(); !function->willReturn()) {
        function->setOnlyAccessesInaccessibleMemory();
        // Without `nomerge`, the marks of two branches would become one with a variable number.
        for (const auto attribute : {llvm::Attribute::WillReturn, llvm::Attribute::NoMerge, llvm::Attribute::NoSync,
                                     llvm::Attribute::NoFree, llvm::Attribute::NoCallback, llvm::Attribute::NoRecurse})
            function->addFnAttr(attribute);
        function->addFnAttr("call-inline-cost", "0");
    }
}

void setTally(const Mark& mark, TallyId tally)
{
    mark.call->setArgOperand(0, llvm::ConstantInt::get(mark.call->getArgOperand(0)->getType(), indexOf(tally)));
}

bool isBarrier(llvm::Instruction& instruction)
{
    if (const auto* call = llvm::dyn_cast<llvm::CallBase>(&instruction))
        return !asMark(instruction) &&
               (!llvm::isa<llvm::IntrinsicInst>(call) || !call->willReturn() || call->mayThrow() || call->isVolatile());
    return instruction.isVolatile() || instruction.isAtomic();
}

Ledger::Ledger(llvm::Module& code)
    : module(code), facts(scan(code, Bodies::Keep)), index(facts), codeHash(llvm::StructuralHash(code, true))
{
    facts.probes.emplace();
}

TallyId Ledger::markEvent(llvm::BasicBlock::iterator before)
{
    const TallyId tally = probes().parts.add({});
    llvm::IRBuilder<> builder(&*before);
    addMark(builder, MarkKind::Once, indexOf(tally));
    return tally;
}

TallyId Ledger::groupOf(std::vector<TallyId> parts)
{
    if (parts.size() == 1)
        return parts.front();
    std::ranges::sort(parts);
    const auto [entry, isNew] = m_groups.try_emplace(parts);
    if (isNew)
        entry->second = probes().parts.add(std::move(parts));
    return entry->second;
}

llvm::GlobalVariable& Ledger::description()
{
    constexpr llvm::StringRef name = "__arcscope_module";
    if (llvm::GlobalVariable* known = module.getNamedGlobal(name))
        return *known;
    llvm::IRBuilder<> types(module.getContext());
    auto* type = llvm::StructType::get(types.getInt64Ty(), types.getInt32Ty(), types.getInt32Ty(), types.getInt32Ty(),
                                       types.getInt32Ty(), types.getPtrTy(), types.getPtrTy());
    auto* variable = new llvm::GlobalVariable(module, type, false, llvm::GlobalValue::PrivateLinkage,
                                              llvm::Constant::getNullValue(type), name);
    variable->setExternallyInitialized(true);
    return *variable;
}

llvm::CallInst* callRuntime(llvm::IRBuilderBase& builder, llvm::StringRef name, llvm::ArrayRef<llvm::Value*> arguments,
                            llvm::Type* result)
{
    const auto types = llvm::map_to_vector(arguments, [](llvm::Value* value) { return value->getType(); });
    llvm::FunctionCallee callee = builder.GetInsertBlock()->getModule()->getOrInsertFunction(
        name, llvm::FunctionType::get(result ? result : builder.getVoidTy(), types, false));
    auto* function = llvm::cast<llvm::Function>(callee.getCallee());
    function->setDoesNotThrow();
    // Lazy binding would overwrite registers that the rare calls promise to keep.
    function->addFnAttr(llvm::Attribute::NonLazyBind);
    return builder.CreateCall(callee, arguments);
}

} // namespace arcscope::instrument
