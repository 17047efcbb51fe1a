#include "core/scan/Vtables.h"

#include "core/scan/Tables.h"

#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>

namespace arcscope::scanning {

using namespace facts;
using llvm::dyn_cast;

namespace {

std::int64_t numberIn(const llvm::Value* value)
{
    if (const auto* cast = dyn_cast<llvm::ConstantExpr>(value); cast && cast->isCast())
        value = cast->getOperand(0);
    const auto* number = dyn_cast<llvm::ConstantInt>(value);
    return number ? number->getValue().trySExtValue().value_or(0) : 0;
}

/// Offsets come first, then the type information (null without RTTI), then the entries.
Table readTable(const llvm::Constant& array, const Tables& tables)
{
    const auto elements = array.operands();
    const auto* first = llvm::find_if(
        elements, [](const llvm::Use& element) { return llvm::isa<llvm::GlobalValue>(element->stripPointerCasts()); });
    if (first != elements.end() && llvm::isa<llvm::GlobalVariable>((*first)->stripPointerCasts()))
        ++first;

    Table table;
    for (const llvm::Use* element = elements.begin(); element + 1 < first; ++element)
        table.offsets.push_back(numberIn(*element));
    for (const llvm::Use& element : llvm::make_range(first, elements.end())) {
        const llvm::Value* entry = element->stripPointerCasts();
        const bool absent = entry->getName() == "__cxa_pure_virtual" || entry->getName() == "__cxa_deleted_virtual";
        table.entries.push_back(absent ? std::nullopt : tables.functionOf(entry));
    }
    return table;
}

Vtable readVtable(const llvm::GlobalVariable& global, Tables& tables)
{
    const llvm::Constant& group = *global.getInitializer();
    Vtable vtable{global.getName().str()};
    llvm::SmallVector<llvm::MDNode*> types;
    global.getMetadata(llvm::LLVMContext::MD_type, types);
    const std::int64_t word = tables.module().getDataLayout().getPointerSize();

    std::int64_t start = 0;
    const auto add = [&](const llvm::Constant& array) {
        Table& table = vtable.tables.emplace_back(readTable(array, tables));
        const std::int64_t addressPoint = start + std::ssize(table.offsets) + 1;
        for (const llvm::MDNode* type : types) {
            const auto* offset = llvm::mdconst::dyn_extract<llvm::ConstantInt>(type->getOperand(0));
            if (offset && numberIn(offset) == addressPoint * word) {
                // Types of pointers to members are listed too.
                if (std::string name = tables.nameOfTypeId(type->getOperand(1)); !name.ends_with(".virtual"))
                    table.types.push_back(std::move(name));
            }
        }
        if (array.getType()->isArrayTy())
            start += static_cast<std::int64_t>(array.getType()->getArrayNumElements());
    };
    // Before clang 4 a vtable was one flat array.
    if (llvm::isa<llvm::ConstantArray>(group))
        add(group);
    else if (llvm::isa<llvm::ConstantStruct>(group))
        llvm::for_each(group.operands(), [&](const llvm::Use& array) { add(*llvm::cast<llvm::Constant>(array)); });
    return vtable;
}

std::optional<TypeInfo> readTypeInfo(const llvm::GlobalVariable& global)
{
    const auto* fields = dyn_cast<llvm::ConstantStruct>(global.getInitializer());
    if (!fields || fields->getNumOperands() < 2)
        return std::nullopt;
    const auto symbolAt = [&](unsigned index) { return fields->getOperand(index)->stripInBoundsOffsets()->getName(); };
    if (!symbolAt(0).ends_with("class_type_infoE"))
        return std::nullopt;

    TypeInfo info{global.getName().str()};
    if (fields->getNumOperands() == 3)
        info.bases.push_back({symbolAt(2).str()});
    for (unsigned index = 4; index + 1 < fields->getNumOperands(); index += 2) {
        const std::int64_t offsetAndFlags = numberIn(fields->getOperand(index + 1));
        info.bases.push_back({symbolAt(index).str(), offsetAndFlags >> 8, (offsetAndFlags & 1) != 0});
    }
    return info;
}

} // namespace

void scanVtables(Tables& tables)
{
    for (const llvm::GlobalVariable& global : tables.module().globals()) {
        const llvm::StringRef name = global.getName();
        if (!global.hasInitializer())
            continue;
        if (name.starts_with("_ZTV") || name.starts_with("_ZTC"))
            tables.facts().vtables.push_back(readVtable(global, tables));
        else if (auto info = name.starts_with("_ZTI") ? readTypeInfo(global) : std::nullopt)
            tables.facts().typeInfos.push_back(std::move(*info));
    }
}

} // namespace arcscope::scanning
