#include "core/scan/Body.h"

#include "core/scan/Pointers.h"
#include "core/scan/Tables.h"

#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

namespace arcscope::scanning {

using namespace facts;
using llvm::dyn_cast;

namespace {

class BodyScanner {
public:
    BodyScanner(const llvm::Function& function, FunctionId id, Tables& tables)
        : m_id(id), m_tables(tables), m_pointers(function, tables)
    {
    }

    void visit(const llvm::Instruction& instruction)
    {
        recoverInlinedCalls(instruction.getDebugLoc());
        for (const llvm::DbgRecord& record : instruction.getDbgRecordRange())
            recoverInlinedCalls(record.getDebugLoc());
        noteTakenAddresses(instruction);

        if (const auto* call = dyn_cast<llvm::CallBase>(&instruction)) {
            visitCall(*call);
        } else if (const auto* store = dyn_cast<llvm::StoreInst>(&instruction)) {
            const llvm::Value* value = store->getValueOperand();
            // Atomic operations handle pointers as numbers.
            if (value->getType()->isPtrOrPtrVectorTy() || store->isAtomic() || llvm::isa<llvm::ConstantStruct>(value))
                m_pointers.store(value, store->getPointerOperand());
        } else if (const auto* exchange = dyn_cast<llvm::AtomicCmpXchgInst>(&instruction)) {
            m_pointers.store(exchange->getNewValOperand(), exchange->getPointerOperand());
        } else if (const auto* change = dyn_cast<llvm::AtomicRMWInst>(&instruction)) {
            if (change->getOperation() == llvm::AtomicRMWInst::Xchg)
                m_pointers.store(change->getValOperand(), change->getPointerOperand());
        } else if (const auto* exit = dyn_cast<llvm::ReturnInst>(&instruction)) {
            if (exit->getReturnValue() && exit->getReturnValue()->getType()->isPointerTy())
                m_pointers.giveBack(exit->getReturnValue());
        }
    }

private:
    /// The source function that code belongs to, which in inlined code is not the one around it.
    FunctionId ownerOf(const llvm::DILocation* location)
    {
        return location && location->getInlinedAt() ? m_tables.functionOf(*location->getScope()->getSubprogram())
                                                    : m_id;
    }

    Location locationOf(const llvm::DILocation* location)
    {
        return location ? Location{m_tables.types().fileOf(location->getFile()), location->getLine()} : Location{};
    }

    void recoverInlinedCalls(const llvm::DILocation* location)
    {
        for (; location && location->getInlinedAt(); location = location->getInlinedAt()) {
            const llvm::DILocation* site = location->getInlinedAt();
            if (!m_inlinedSites.insert({site, location->getScope()->getSubprogram()}).second)
                return;
            m_tables.facts().calls.push_back({ownerOf(site), ownerOf(location), locationOf(site), 0, true});
        }
    }

    void noteTakenAddresses(const llvm::Instruction& instruction)
    {
        const auto* call = dyn_cast<llvm::CallBase>(&instruction);
        if (llvm::isa<llvm::ICmpInst, llvm::InstrProfInstBase>(instruction))
            return;
        for (const llvm::Use& operand : instruction.operands()) {
            const auto* constant = dyn_cast<llvm::Constant>(operand);
            if (!constant || llvm::isa<llvm::ConstantData, llvm::GlobalVariable>(constant) ||
                (call && call->isCallee(&operand)))
                continue;
            m_tables.forEachFunctionIn(
                *constant, [&](FunctionId id, std::int64_t) { m_tables.facts().functions[id].addressTaken = true; });
        }
    }

    void visitCall(const llvm::CallBase& call)
    {
        if (const auto* copy = dyn_cast<llvm::MemTransferInst>(&call))
            return m_pointers.copy(*copy);
        const llvm::Value* called = withoutCasts(call.getCalledOperand())->stripPointerCasts();
        if (call.isInlineAsm() || llvm::isa<llvm::IntrinsicInst>(call))
            return;
        const auto callee = m_tables.functionOf(called);
        if (callee && isInstrumentation(m_tables.facts().functions[*callee].symbol))
            return;

        const FunctionId caller = ownerOf(call.getDebugLoc());
        const Location location = locationOf(call.getDebugLoc());
        // The `main` that rustc writes hands the program's own to the standard library, which has no bitcode.
        if (callee && call.getFunction()->getName() == "main" && called->getName().contains("2rt10lang_start") &&
            call.arg_size() > 0) {
            if (const auto own = m_tables.functionOf(call.getArgOperand(0)))
                m_tables.facts().calls.push_back({caller, *own, location});
        }
        const std::uint32_t opaque = m_pointers.pass(call, callee);
        if (callee)
            m_tables.facts().calls.push_back({caller, *callee, location, opaque});
        else
            m_tables.facts().dispatchedCalls.push_back(
                {caller, location, m_tables.signatureOf(call.getFunctionType()), m_pointers.sourcesOfCallee(call)});
    }

    FunctionId m_id;
    Tables& m_tables;
    Pointers m_pointers;
    llvm::DenseSet<std::pair<const llvm::DILocation*, const llvm::DISubprogram*>> m_inlinedSites;
};

} // namespace

bool isInstrumentation(std::string_view symbol)
{
    return symbol == "mcount" || symbol == "_mcount" ||
           (symbol.starts_with("__") &&
            llvm::any_of(std::array{"__llvm_profile", "__llvm_gcov", "__cyg_profile_", "__arcscope_", "__asan_",
                                    "__tsan_", "__ubsan_", "__msan_", "__sanitizer_cov"},
                         [&](const char* prefix) { return symbol.starts_with(prefix); }));
}

void scanBody(const llvm::Function& function, Tables& tables)
{
    const auto id = tables.functionOf(&function);
    if (!id)
        return;
    if (const llvm::DISubprogram* subprogram = function.getSubprogram())
        tables.describe(*id, *subprogram);
    BodyScanner scanner(function, *id, tables);
    for (const llvm::Instruction& instruction : llvm::instructions(function))
        scanner.visit(instruction);
}

} // namespace arcscope::scanning
