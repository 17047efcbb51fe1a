#include "core/scan/VirtualCall.h"

#include "core/scan/Locals.h"

#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>

namespace arcscope::scanning {

using llvm::dyn_cast;

namespace {

struct Displaced {
    const llvm::Value* base = nullptr;
    std::optional<std::int64_t> bytes;
    bool isField = false;
};

Displaced addressOf(const llvm::LoadInst& load)
{
    const llvm::Value* address = withoutCasts(load.getPointerOperand());
    const auto* step = dyn_cast<llvm::GEPOperator>(address);
    if (!step)
        return {address, 0};
    const llvm::DataLayout& layout = load.getDataLayout();
    llvm::APInt bytes(layout.getIndexTypeSizeInBits(step->getType()), 0);
    return {withoutCasts(step->getPointerOperand()),
            step->accumulateConstantOffset(layout, bytes) ? bytes.trySExtValue() : std::nullopt,
            step->getSourceElementType()->isAggregateType()};
}

/// Optimised code tags what each load reads. Empty for other code.
std::optional<bool> taggedAsVtablePointer(const llvm::Value* value)
{
    if (const auto* choice = dyn_cast<llvm::PHINode>(value)) {
        const auto incoming = choice->incoming_values();
        const auto* load = llvm::find_if(incoming, llvm::IsaPred<llvm::LoadInst>);
        value = load != incoming.end() ? load->get() : value;
    }
    const auto* load = dyn_cast<llvm::LoadInst>(value);
    const llvm::MDNode* tag = load ? load->getMetadata(llvm::LLVMContext::MD_tbaa) : nullptr;
    return tag ? std::optional(tag->isTBAAVtableAccess()) : std::nullopt;
}

const llvm::Value* receiverOf(const llvm::CallBase& call)
{
    const unsigned index = call.hasStructRetAttr() && call.paramHasAttr(0, llvm::Attribute::StructRet) ? 1 : 0;
    return index < call.arg_size() ? call.getArgOperand(index) : nullptr;
}

const llvm::Metadata* typeIn(const llvm::Value* operand)
{
    return llvm::cast<llvm::MetadataAsValue>(operand)->getMetadata();
}

/// Null when there is no test, or when the optimiser has made one load serve tests of several classes.
const llvm::Metadata* testedTypeOf(const llvm::Value* vtable)
{
    const llvm::Metadata* tested = nullptr;
    llvm::SmallVector<const llvm::User*> users(vtable->users());
    while (!users.empty()) {
        const llvm::User* user = users.pop_back_val();
        if (llvm::isa<llvm::BitCastInst>(user))
            llvm::append_range(users, user->users());
        const auto* test = dyn_cast<llvm::IntrinsicInst>(user);
        if (!test || (test->getIntrinsicID() != llvm::Intrinsic::type_test &&
                      test->getIntrinsicID() != llvm::Intrinsic::public_type_test))
            continue;
        if (tested && tested != typeIn(test->getArgOperand(1)))
            return nullptr;
        tested = typeIn(test->getArgOperand(1));
    }
    return tested;
}

std::optional<std::uint32_t> indexAt(std::optional<std::int64_t> bytes, const llvm::CallBase& call)
{
    if (!bytes || *bytes < 0)
        return std::nullopt;
    return static_cast<std::uint32_t>(*bytes / call.getDataLayout().getPointerSize());
}

/// Control-flow integrity and dead-method elimination read the entry and test the type in one intrinsic.
std::optional<VtableEntry> asCheckedLoad(const llvm::ExtractValueInst& pointer, const llvm::CallBase& call)
{
    const auto* load = dyn_cast<llvm::IntrinsicInst>(pointer.getAggregateOperand());
    if (!load || load->getIntrinsicID() != llvm::Intrinsic::type_checked_load)
        return std::nullopt;
    const auto* bytes = dyn_cast<llvm::ConstantInt>(load->getArgOperand(1));
    return VtableEntry{receiverOf(call), indexAt(bytes ? bytes->getValue().trySExtValue() : std::nullopt, call),
                       typeIn(load->getArgOperand(2))};
}

} // namespace

std::optional<VtableEntry> asVtableEntry(const llvm::Value* pointer, const llvm::CallBase& call)
{
    const llvm::Value* receiver = receiverOf(call);
    if (!receiver || !receiver->getType()->isPointerTy())
        return std::nullopt;
    if (const auto* extract = dyn_cast<llvm::ExtractValueInst>(pointer))
        return asCheckedLoad(*extract, call);
    const auto* entry = dyn_cast<llvm::LoadInst>(pointer);
    if (!entry)
        return std::nullopt;

    auto [vtable, bytes, isField] = addressOf(*entry);
    // A pointer to a member holds the offset plus one, and the optimiser subtracts that in a step of its own.
    if (const auto* step = dyn_cast<llvm::GEPOperator>(vtable); step && !step->hasAllConstantIndices()) {
        vtable = withoutCasts(step->getPointerOperand());
        bytes.reset();
    }
    const auto* load = dyn_cast<llvm::LoadInst>(vtable);
    const bool readFromReceiver =
        load && !isField && load->getPointerOperand()->stripPointerCasts() == receiver->stripPointerCasts();
    if (!taggedAsVtablePointer(vtable).value_or(readFromReceiver))
        return std::nullopt;
    return VtableEntry{receiver, indexAt(bytes, call), testedTypeOf(vtable)};
}

std::optional<std::int64_t> virtualBaseIn(const llvm::GEPOperator& address)
{
    const auto* offset = address.getNumIndices() == 1 ? dyn_cast<llvm::LoadInst>(address.getOperand(1)) : nullptr;
    if (!offset)
        return std::nullopt;
    const auto [vtable, bytes, isField] = addressOf(*offset);
    return llvm::isa<llvm::LoadInst>(vtable) && bytes && *bytes < 0 ? bytes : std::nullopt;
}

} // namespace arcscope::scanning
