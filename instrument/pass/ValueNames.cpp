#include "instrument/pass/ValueNames.h"

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/DebugInfoMetadata.h>
#include <llvm/IR/InstIterator.h>
#include <llvm/IR/IntrinsicInst.h>
#include <llvm/IR/Module.h>
#include <llvm/IR/Operator.h>

namespace arcscope::instrument {
namespace {

using llvm::dyn_cast;
using llvm::dyn_cast_or_null;
namespace dwarf = llvm::dwarf;

constexpr unsigned deepest = 8;

std::string memberOf(const std::string& whole, llvm::StringRef member)
{
    if (member.empty())
        return whole;
    return whole.starts_with('*') ? whole.substr(1) + "->" + member.str() : whole + '.' + member.str();
}

/// Goes down through arrays, bases and fields to the number or pointer at an offset.
Named scalarIn(Named whole, std::uint64_t bits)
{
    while (const auto* composite = dyn_cast_or_null<llvm::DICompositeType>(plainType(whole.type))) {
        if (composite->getTag() == dwarf::DW_TAG_enumeration_type)
            break;
        if (composite->getTag() == dwarf::DW_TAG_array_type) {
            const llvm::DIType* element = plainType(composite->getBaseType());
            bits = element && element->getSizeInBits() > 0 ? bits % element->getSizeInBits() : 0;
            whole = {whole.name + "[]", element};
            continue;
        }
        const llvm::DIDerivedType* found = nullptr;
        for (const llvm::DINode* node : composite->getElements()) {
            const auto* part = dyn_cast<llvm::DIDerivedType>(node);
            const llvm::DIType* type = part && !part->isStaticMember() ? plainType(part->getBaseType()) : nullptr;
            if (type && bits - part->getOffsetInBits() < type->getSizeInBits() &&
                (!found || found->getTag() == dwarf::DW_TAG_inheritance))
                found = part;
        }
        // The word that is stored holds the neighbours of a bit field too.
        if (!found || found->isBitField())
            return {memberOf(whole.name, "?")};
        bits -= found->getOffsetInBits();
        whole = {memberOf(whole.name, found->getName()), found->getBaseType()};
    }
    return whole;
}

} // namespace

const llvm::DIType* plainType(const llvm::DIType* type)
{
    while (const auto* derived = dyn_cast_or_null<llvm::DIDerivedType>(type)) {
        if (!llvm::is_contained({dwarf::DW_TAG_typedef, dwarf::DW_TAG_const_type, dwarf::DW_TAG_volatile_type,
                                 dwarf::DW_TAG_restrict_type, dwarf::DW_TAG_atomic_type},
                                derived->getTag()))
            break;
        type = derived->getBaseType();
    }
    return type;
}

ValueNames::ValueNames(llvm::Function& function) : m_layout(function.getDataLayout())
{
    for (llvm::Instruction& instruction : llvm::instructions(function)) {
        for (const llvm::DbgVariableRecord& record : llvm::filterDbgVars(instruction.getDbgRecordRange())) {
            if (!record.isDbgValue() && record.getAddress())
                m_variables.try_emplace(record.getAddress(), record.getVariable());
        }
    }
}

std::optional<Named> ValueNames::wholeAt(const llvm::Value* address, unsigned depth) const
{
    if (const llvm::DILocalVariable* variable = variableAt(address))
        return Named{variable->getName().str(), variable->getType()};
    if (const auto* local = dyn_cast<llvm::IntrinsicInst>(address);
        local && local->getIntrinsicID() == llvm::Intrinsic::threadlocal_address)
        address = local->getArgOperand(0);
    if (const auto* global = dyn_cast<llvm::GlobalVariable>(address)) {
        llvm::SmallVector<llvm::DIGlobalVariableExpression*, 1> described;
        global->getDebugInfo(described);
        if (described.empty())
            return Named{global->getName().str()};
        return Named{described.front()->getVariable()->getName().str(), described.front()->getVariable()->getType()};
    }
    const auto* load = dyn_cast<llvm::LoadInst>(address);
    const auto pointer = load && depth < deepest ? placeAt(load->getPointerOperand(), depth + 1) : std::nullopt;
    if (!pointer)
        return std::nullopt;
    const auto* type = dyn_cast_or_null<llvm::DIDerivedType>(plainType(pointer->type));
    const bool isReference = type && type->getTag() != dwarf::DW_TAG_pointer_type;
    return Named{(isReference ? "" : "*") + pointer->name, type ? type->getBaseType() : nullptr};
}

std::optional<Named> ValueNames::placeAt(const llvm::Value* address, unsigned depth) const
{
    std::uint64_t offset = 0;
    bool isIndexed = false;
    while (const auto* step = dyn_cast<llvm::GEPOperator>(address)) {
        const unsigned width = m_layout.getIndexTypeSizeInBits(step->getType());
        llvm::SmallMapVector<llvm::Value*, llvm::APInt, 4> variable;
        llvm::APInt constant(width, 0);
        if (!step->collectOffset(m_layout, width, variable, constant))
            return std::nullopt;
        const auto* first = step->getNumIndices() > 0 ? dyn_cast<llvm::Constant>(step->getOperand(1)) : nullptr;
        isIndexed = !step->getSourceElementType()->isIntegerTy(8) ? !first || !first->isNullValue() : !first;
        offset += constant.getZExtValue();
        address = step->getPointerOperand();
    }
    auto whole = wholeAt(address, depth);
    if (!whole)
        return std::nullopt;
    if (const llvm::DIType* type = plainType(whole->type); whole->name.starts_with('*')) {
        const std::uint64_t size = type ? type->getSizeInBits() / 8 : 0;
        if (isIndexed || (size > 0 && offset >= size))
            whole->name = whole->name.substr(1) + "[]";
        offset = size > 0 ? offset % size : offset;
    }
    return scalarIn(*whole, 8 * offset);
}

std::optional<Named> ValueNames::placeAt(const llvm::Value* address) const
{
    return placeAt(address, 0);
}

} // namespace arcscope::instrument
