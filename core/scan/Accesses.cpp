#include "core/scan/Accesses.h"

#include "core/scan/Locals.h"
#include "core/scan/Tables.h"
#include "core/scan/VirtualCall.h"

#include <llvm/ADT/SmallPtrSet.h>
#include <llvm/IR/GetElementPtrTypeIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>

namespace arcscope::scanning {

using namespace facts;
using llvm::dyn_cast;
using llvm::isa;
using llvm::Value;

namespace {

using Root = Access::Root;
using Step = Access::Step;

/// The bytes that an address adds, as if every variable index were 0. Empty when that says nothing.
std::optional<std::int64_t> offsetOf(const llvm::GEPOperator& address, const llvm::DataLayout& layout)
{
    const bool bytewise = address.getSourceElementType()->isIntegerTy(8);
    std::uint64_t offset = 0;
    for (auto step = llvm::gep_type_begin(address); step != llvm::gep_type_end(address); ++step) {
        const auto* index = dyn_cast<llvm::ConstantInt>(step.getOperand());
        if (!index && bytewise)
            return std::nullopt;
        const auto number = static_cast<std::uint64_t>(index ? index->getValue().trySExtValue().value_or(0) : 0);
        if (llvm::StructType* record = step.getStructTypeOrNull())
            offset += layout.getStructLayout(record)->getElementOffset(number).getKnownMinValue();
        // A first index goes from one whole struct to the next, which is of the same type.
        else if (step != llvm::gep_type_begin(address) || !address.getSourceElementType()->isStructTy())
            offset += number * step.getSequentialElementStride(layout).getKnownMinValue();
    }
    return static_cast<std::int64_t>(offset);
}

class Tracer {
public:
    Tracer(Locals& locals, Tables& tables) : m_locals(locals), m_tables(tables) {}

    llvm::SmallVector<Access, 1> trace(const Value* pointer)
    {
        go(pointer);
        for (int budget = 96; !m_forks.empty(); --budget) {
            if (budget == 0)
                return {Access{}};
            auto [value, steps] = m_forks.pop_back_val();
            m_steps = std::move(steps);
            visit(withoutCasts(value));
        }
        if (m_found.empty())
            m_found.emplace_back();
        return std::move(m_found);
    }

private:
    void go(const Value* value) { m_forks.emplace_back(value, m_steps); }

    void go(const Value* value, Step step)
    {
        if (step.kind != Step::Kind::Offset || step.amount != 0)
            m_steps.push_back(step);
        m_forks.emplace_back(value, std::move(m_steps));
    }

    void arrive(Access access = {})
    {
        if (access.root != Root::Unknown)
            access.steps.assign(m_steps.rbegin(), m_steps.rend());
        m_found.push_back(std::move(access));
    }

    void visit(const Value* value)
    {
        if (isa<llvm::ConstantPointerNull, llvm::UndefValue>(value) || arriveAtVariable(value))
            return;
        if (const auto* address = dyn_cast<llvm::GEPOperator>(value))
            return visitAddress(*address);
        if (const auto* load = dyn_cast<llvm::LoadInst>(value))
            return visitLoad(*load);
        if (const auto* call = dyn_cast<llvm::CallBase>(value))
            return visitCall(*call);
        if (isa<llvm::PHINode, llvm::SelectInst>(value)) {
            // What comes round a loop has the type that went in.
            if (!m_choices.insert(value).second)
                return;
            const auto operands = llvm::cast<llvm::User>(value)->operands();
            for (const Value* operand : llvm::drop_begin(operands, isa<llvm::SelectInst>(value) ? 1 : 0))
                go(operand);
            return;
        }
        if (const auto* argument = dyn_cast<llvm::Argument>(value)) {
            const llvm::Function* function = argument->getParent();
            const unsigned self = function->hasParamAttribute(0, llvm::Attribute::StructRet) ? 1 : 0;
            if (argument->getArgNo() == self && !function->getName().starts_with("_ZT"))
                return arrive({.root = Root::Self, .function = m_tables.functionOf(function)});
        }
        if (!isa<llvm::AllocaInst, llvm::Argument>(value) || !learnFromUses(value))
            arrive();
    }

    bool arriveAtVariable(const Value* value)
    {
        if (const auto* global = dyn_cast<llvm::GlobalVariable>(value)) {
            if (global->hasPrivateLinkage())
                arrive();
            else
                arrive({.root = Root::Variable, .variable = m_tables.variableOf(*global)});
            return true;
        }
        if (const llvm::DILocalVariable* variable = m_locals.at(value)) {
            const Type type = m_tables.types().typeOf(variable->getType());
            if (type.isFunctionPointer())
                arrive({.root = Root::Variable, .variable = m_tables.variableOf(*variable)});
            else
                arrive({.root = Root::Typed, .type = type, .stride = strideOf(variable->getType())});
            return true;
        }
        if (const llvm::DILocalVariable* variable = m_locals.holding(value)) {
            const Type type = m_tables.types().typeOf(variable->getType());
            if (type.pointers > 0 && (type.kind == Type::Kind::Record || type.kind == Type::Kind::Function)) {
                arrive({.root = Root::Typed, .type = type.pointee()});
                return true;
            }
        }
        return false;
    }

    void visitAddress(const llvm::GEPOperator& address)
    {
        if (const auto vtableOffset = virtualBaseIn(address))
            go(address.getPointerOperand(), {Step::Kind::VirtualBase, *vtableOffset});
        else if (const auto offset = offsetOf(address, m_tables.module().getDataLayout()))
            go(address.getPointerOperand(), {Step::Kind::Offset, *offset});
        else
            arrive();
    }

    void visitLoad(const llvm::LoadInst& load)
    {
        const Value* address = withoutCasts(load.getPointerOperand());
        const auto* stored = m_locals.at(address) ? nullptr : m_locals.storesTo(address);
        if (!stored)
            return go(address, {Step::Kind::Load});
        if (stored->size() == 1 || m_choices.insert(address).second)
            llvm::for_each(*stored, [&](const Value* value) { go(value); });
    }

    void visitCall(const llvm::CallBase& call)
    {
        const Value* callee = withoutCasts(call.getCalledOperand());
        if (callee->getName() == "__dynamic_cast" && call.arg_size() == 4) {
            const llvm::StringRef typeInfo = call.getArgOperand(2)->stripPointerCasts()->getName();
            return arrive({.root = Root::Named, .className = "_ZTS" + typeInfo.substr(4).str()});
        }
        if (call.returnDoesNotAlias() && learnFromUses(&call))
            return;
        if (const auto function = m_tables.functionOf(callee))
            return arrive({.root = Root::Result, .function = function});
        if (const auto entry = asVtableEntry(callee, call); entry && entry->index)
            return go(entry->object, {Step::Kind::VirtualCall, *entry->index});
        arrive();
    }

    /// A temporary or a new object has the class of its constructor, or the type of what it is copied to.
    bool learnFromUses(const Value* object)
    {
        // The list of uses runs from the last to the first.
        const llvm::CallBase* first = nullptr;
        llvm::SmallVector<const Value*, 2> aliases{object};
        while (!aliases.empty()) {
            const Value* alias = aliases.pop_back_val();
            for (const llvm::User* user : alias->users()) {
                const auto* call = dyn_cast<llvm::CallBase>(user);
                const auto* copy = dyn_cast<llvm::MemTransferInst>(user);
                if (isa<llvm::BitCastInst>(user)) {
                    aliases.push_back(user);
                } else if (copy && copy->getRawSource() == alias && m_choices.insert(copy).second) {
                    go(copy->getRawDest());
                    return true;
                } else if (call && call->arg_size() > 0 && call->getArgOperand(0) == alias &&
                           !call->hasStructRetAttr() && call->getCalledOperand()->getName().starts_with("_ZN")) {
                    first = call;
                }
            }
        }
        if (first)
            arrive({.root = Root::Self, .function = m_tables.functionOf(first->getCalledOperand())});
        return first != nullptr;
    }

    Locals& m_locals;
    Tables& m_tables;
    llvm::SmallVector<std::pair<const Value*, llvm::SmallVector<Step>>, 2> m_forks;
    llvm::SmallVector<Step> m_steps; ///< last first
    llvm::SmallPtrSet<const Value*, 4> m_choices;
    llvm::SmallVector<Access, 1> m_found;
};

} // namespace

llvm::SmallVector<Access, 1> accessesOf(const Value* pointer, Locals& locals, Tables& tables)
{
    return Tracer(locals, tables).trace(pointer);
}

} // namespace arcscope::scanning
