#include "core/scan/Locals.h"

#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>

namespace arcscope::scanning {

using llvm::dyn_cast;
using llvm::isa;

Locals::Locals(const llvm::Function& function)
{
    for (const llvm::Instruction& instruction : llvm::instructions(function)) {
        for (const llvm::DbgVariableRecord& record : llvm::filterDbgVars(instruction.getDbgRecordRange())) {
            if (record.hasArgList() || record.getExpression()->getNumElements() > 0)
                continue;
            if (record.isDbgAssign() && record.getAddressExpression()->getNumElements() == 0)
                m_addresses.try_emplace(record.getAddress(), record.getVariable());
            const llvm::Value* value = record.getVariableLocationOp(0);
            if (!value || isa<llvm::Constant>(value) || !value->getType()->isPointerTy())
                continue;
            if (record.isDbgDeclare()) {
                m_addresses.try_emplace(value, record.getVariable());
                continue;
            }
            // A variable further on may hold the value after a downcast that is valid on that path alone.
            const auto* definition = dyn_cast<llvm::Instruction>(value);
            const llvm::BasicBlock* home = definition ? definition->getParent() : &function.getEntryBlock();
            if (const auto* invoke = dyn_cast<llvm::InvokeInst>(value))
                home = invoke->getNormalDest();
            if (home == instruction.getParent() || isa<llvm::LoadInst>(value))
                m_values.try_emplace(value, record.getVariable());
        }
    }
    m_addresses.erase(nullptr);
}

const llvm::SmallVectorImpl<const llvm::Value*>* Locals::storesTo(const llvm::Value* address)
{
    if (!isa<llvm::AllocaInst>(address))
        return nullptr;
    m_stored.clear();
    llvm::SmallVector<const llvm::Value*, 2> aliases{address};
    while (!aliases.empty()) {
        const llvm::Value* alias = aliases.pop_back_val();
        for (const llvm::User* user : alias->users()) {
            if (const auto* store = dyn_cast<llvm::StoreInst>(user); store && store->getValueOperand() != alias)
                m_stored.push_back(store->getValueOperand());
            else if (isa<llvm::BitCastInst>(user))
                aliases.push_back(user);
            else if (!isa<llvm::LoadInst, llvm::LifetimeIntrinsic>(user))
                return nullptr;
        }
    }
    return &m_stored;
}

const llvm::Value* withoutCasts(const llvm::Value* value)
{
    // Unreachable code may cast a value to itself.
    for (int budget = 16; budget > 0; --budget) {
        const auto* call = dyn_cast<llvm::IntrinsicInst>(value);
        const bool returnsOperand = call && (call->isLaunderOrStripInvariantGroup() ||
                                             call->getIntrinsicID() == llvm::Intrinsic::threadlocal_address);
        if (!returnsOperand && !isa<llvm::BitCastInst, llvm::AddrSpaceCastInst, llvm::FreezeInst>(value))
            break;
        value = llvm::cast<llvm::User>(value)->getOperand(0);
    }
    return value;
}

} // namespace arcscope::scanning
