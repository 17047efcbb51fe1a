#include "instrument/pass/Stages.h"
#include "runtime/Format.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>
#include <llvm/IR/IRBuilder.h>
#include <llvm/IR/InlineAsm.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/MDBuilder.h>
#include <llvm/TargetParser/Triple.h>
#include <llvm/Transforms/Utils/BasicBlockUtils.h>

namespace arcscope::instrument {
namespace {

constexpr unsigned slotField = 4;

/// A place that runs before all the marks, as late as it can and outside loops.
llvm::Instruction* placeBefore(const std::vector<Mark>& marks, llvm::Function& function)
{
    const llvm::DominatorTree dominators(function);
    const llvm::LoopInfo loops(dominators);
    llvm::Instruction* place = nullptr;
    for (const Mark& mark : marks) {
        if (dominators.isReachableFromEntry(mark.call->getParent()))
            place = place ? dominators.findNearestCommonDominator(place, mark.call) : mark.call;
    }
    if (!place)
        return function.getEntryBlock().getTerminator();
    while (const llvm::Loop* loop = loops.getLoopFor(place->getParent()))
        place = dominators[loop->getHeader()]->getIDom()->getBlock()->getTerminator();
    return place;
}

class Lowering {
public:
    explicit Lowering(Ledger& ledger)
        : m_ledger(ledger), m_module(ledger.module), m_builder(m_module.getContext()),
          m_triple(m_module.getTargetTriple()), m_sourceSites(std::exchange(ledger.probes().sites, {})),
          m_rarely(llvm::MDBuilder(m_module.getContext()).createUnlikelyBranchWeights())
    {
    }

    /// Sites lie after the counters, so all of those are numbered first.
    std::vector<Mark> numberMarks(llvm::Function& function)
    {
        std::vector<Mark> marks;
        for (llvm::Instruction& instruction : llvm::instructions(function)) {
            if (const auto mark = asMark(instruction)) {
                marks.push_back(*mark);
                if (mark->kind != MarkKind::Dispatch)
                    counterOf(*mark);
            }
        }
        return marks;
    }

    void lower(llvm::Function& function, const std::vector<Mark>& marks, bool isInner)
    {
        llvm::Value* area = findArea(placeBefore(marks, function), isInner);
        for (const Mark& mark : marks) {
            m_builder.SetInsertPoint(mark.call);
            if (mark.kind == MarkKind::Dispatch)
                countTarget(area, mark);
            else
                add(at(area, sizeof(std::uint64_t) * indexOf(counterOf(mark))),
                    mark.operand ? mark.call->getArgOperand(1) : m_builder.getInt64(1));
            mark.call->eraseFromParent();
        }
    }

private:
    facts::CounterId counterOf(const Mark& mark)
    {
        const bool pending = mark.kind == MarkKind::Pending;
        const auto [entry, isNew] = m_counters.try_emplace({mark.number, pending});
        if (isNew)
            entry->second = m_ledger.probes().counters.add({mark.tally(), pending});
        return entry->second;
    }

    llvm::Value* at(llvm::Value* base, std::size_t offset)
    {
        return m_builder.CreateConstGEP1_64(m_builder.getInt8Ty(), base, offset);
    }

    llvm::Value* threadLocal(llvm::StringRef name, bool isOwn)
    {
        llvm::GlobalVariable* variable = m_module.getNamedGlobal(name);
        if (!variable) {
            using llvm::GlobalValue;
            variable = new llvm::GlobalVariable(m_module, m_builder.getPtrTy(), false,
                                                isOwn ? GlobalValue::InternalLinkage : GlobalValue::ExternalLinkage,
                                                isOwn ? llvm::Constant::getNullValue(m_builder.getPtrTy()) : nullptr,
                                                name, nullptr, GlobalValue::InitialExecTLSModel);
        }
        return m_builder.CreateThreadLocalAddress(variable);
    }

    /// A library that is loaded late gets few bytes of quick thread-local storage, so its modules share a table.
    llvm::Value* areaHolder()
    {
        if (m_module.getPICLevel() == llvm::PICLevel::NotPIC || m_module.getPIELevel() != llvm::PIELevel::Default)
            return threadLocal("__arcscope_area", true);
        llvm::GlobalVariable& description = m_ledger.description();
        llvm::Value* slot = load(m_builder.getInt32Ty(),
                                 m_builder.CreateStructGEP(description.getValueType(), &description, slotField));
        return m_builder.CreateGEP(m_builder.getPtrTy(),
                                   load(m_builder.getPtrTy(), threadLocal("__arcscope_areas", false)),
                                   m_builder.CreateZExt(slot, m_builder.getInt64Ty()));
    }

    llvm::Value* load(llvm::Type* type, llvm::Value* address)
    {
        llvm::LoadInst* value = m_builder.CreateLoad(type, address);
        value->setNoSanitizeMetadata();
        return value;
    }

    llvm::CallInst* callRarely(llvm::StringRef name, llvm::Type* result, llvm::ArrayRef<llvm::Value*> arguments)
    {
        llvm::CallInst* call = callRuntime(m_builder, name, arguments, result);
        if (m_triple.isX86_64() || m_triple.isAArch64()) {
            call->setCallingConv(llvm::CallingConv::PreserveMost);
            call->getCalledFunction()->setCallingConv(llvm::CallingConv::PreserveMost);
        }
        return call;
    }

    llvm::Value* findArea(llvm::Instruction* place, bool isInner)
    {
        m_builder.SetInsertPoint(place);
        llvm::Value* holder = areaHolder();
        const bool isOwn = llvm::isa<llvm::CallInst>(holder);
        llvm::Value* known = load(m_builder.getPtrTy(), holder);
        if (isInner && isOwn)
            return known;
        llvm::BasicBlock* usual = place->getParent();
        m_builder.SetInsertPoint(
            llvm::SplitBlockAndInsertIfThen(m_builder.CreateIsNull(known), place, false, m_rarely));
        llvm::CallInst* fresh = callRarely("__arcscope_attach", m_builder.getPtrTy(), &m_ledger.description());
        if (isOwn)
            m_builder.CreateStore(fresh, areaHolder(), true)->setNoSanitizeMetadata();
        m_builder.SetInsertPoint(place);
        llvm::PHINode* area = m_builder.CreatePHI(m_builder.getPtrTy(), 2);
        area->addIncoming(known, usual);
        area->addIncoming(fresh, fresh->getParent());
        return area;
    }

    /// In one instruction, so that a signal handler that runs the same code loses no count.
    void add(llvm::Value* counter, llvm::Value* amount)
    {
        if (!m_triple.isX86_64()) {
            m_builder.CreateAtomicRMW(llvm::AtomicRMWInst::Add, counter, amount, llvm::Align(sizeof(std::uint64_t)),
                                      llvm::AtomicOrdering::Monotonic, llvm::SyncScope::SingleThread);
            return;
        }
        auto* type = llvm::FunctionType::get(m_builder.getVoidTy(), {counter->getType(), amount->getType()}, false);
        const char* operands = llvm::isa<llvm::Constant>(amount) ? "*m,er,~{flags}" : "*m,r,~{flags}";
        const char* text = amount == m_builder.getInt64(1) ? "incq $0" : "addq $1, $0";
        llvm::CallInst* call =
            m_builder.CreateCall(llvm::InlineAsm::get(type, text, operands, true), {counter, amount});
        call->addParamAttr(
            0, llvm::Attribute::get(m_module.getContext(), llvm::Attribute::ElementType, amount->getType()));
        call->setOnlyAccessesInaccessibleMemory();
        call->setDoesNotThrow();
        call->addFnAttr(llvm::Attribute::WillReturn);
        call->setNoSanitizeMetadata();
    }

    /// Each copy that inlining has made of a site gets ways of its own.
    void countTarget(llvm::Value* area, const Mark& mark)
    {
        static_assert(sizeof(ArcscopeWay) == 1 << ArcscopeWayShift);
        facts::Probes& probes = m_ledger.probes();
        const std::size_t number = indexOf(probes.sites.add(m_sourceSites[facts::SiteId{mark.number}]));
        const std::size_t start = sizeof(std::uint64_t) * probes.counters.size() + sizeof(ArcscopeSite) * number;
        llvm::Value* target = mark.call->getArgOperand(1);
        llvm::Value* bits = m_builder.CreatePtrToInt(target, m_builder.getInt64Ty());
        llvm::Value* way =
            at(m_builder.CreatePtrAdd(area, m_builder.CreateAnd(bits, (ArcscopeWays - 1) << ArcscopeWayShift)), start);

        llvm::Instruction* miss = nullptr;
        llvm::Instruction* hit = nullptr;
        llvm::SplitBlockAndInsertIfThenElse(m_builder.CreateICmpNE(load(bits->getType(), way), bits), mark.call, &miss,
                                            &hit, m_rarely);
        m_builder.SetInsertPoint(hit);
        add(at(way, offsetof(ArcscopeWay, count)), m_builder.getInt64(1));
        m_builder.SetInsertPoint(miss);
        callRarely("__arcscope_dispatch", m_builder.getVoidTy(),
                   {&m_ledger.description(), at(area, start), m_builder.getInt64(number), target});
    }

    Ledger& m_ledger;
    llvm::Module& m_module;
    llvm::IRBuilder<> m_builder;
    llvm::Triple m_triple;
    IdVector<facts::SiteId, facts::DispatchSite> m_sourceSites;
    llvm::MDNode* m_rarely;
    llvm::DenseMap<std::pair<std::uint32_t, unsigned>, facts::CounterId> m_counters;
};

} // namespace

void lowerMarks(Ledger& ledger, const InnerFunctions& inner)
{
    Lowering lowering(ledger);
    std::vector<std::pair<llvm::Function*, std::vector<Mark>>> marked;
    for (llvm::Function& function : ledger.module) {
        if (std::vector<Mark> marks = lowering.numberMarks(function); !marks.empty())
            marked.emplace_back(&function, std::move(marks));
    }
    for (const auto& [function, marks] : marked)
        lowering.lower(*function, marks, inner.contains(function));
}

} // namespace arcscope::instrument
