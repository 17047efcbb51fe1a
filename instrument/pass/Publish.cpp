#include "core/facts/Storage.h"
#include "core/support/Codec.h"
#include "instrument/pass/Stages.h"
#include "runtime/Format.h"

#include <llvm/IR/IRBuilder.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/xxhash.h>
#include <llvm/Transforms/Utils/ModuleUtils.h>

namespace arcscope::instrument {
namespace {

/// It changes with the code and with the meaning of the counters, and not with the folder of the build.
std::uint64_t stampOf(Ledger& ledger)
{
    Encoder all;
    all.put(llvm::sys::path::filename(ledger.facts.source).str());
    all.put(ledger.codeHash);
    all.put(ledger.probes());
    for (const facts::Function& function : ledger.facts.functions)
        all.put(function.symbol);
    return std::max<std::uint64_t>(llvm::xxh3_64bits(all.bytes), 1);
}

llvm::GlobalVariable* addConstant(llvm::Module& module, llvm::Constant* value, llvm::StringRef name)
{
    auto* constant =
        new llvm::GlobalVariable(module, value->getType(), true, llvm::GlobalValue::PrivateLinkage, value, name);
    constant->setNoSanitizeMetadata();
    return constant;
}

void addPrefix(llvm::Function& function, std::uint64_t stamp, facts::FunctionId id)
{
    // The function stays aligned as it asked to be.
    llvm::IRBuilder<> builder(function.getContext());
    const std::size_t padding = llvm::offsetToAlignment(sizeof(ArcscopePrefix), function.getAlign().valueOrOne());
    function.setPrefixData(llvm::ConstantStruct::getAnon(
        {llvm::Constant::getNullValue(llvm::ArrayType::get(builder.getInt8Ty(), padding)), builder.getInt64(stamp),
         builder.getInt32(indexOf(id)), builder.getInt32(ArcscopePrefixMark)},
        true));
}

llvm::Function* callerOf(Ledger& ledger, llvm::StringRef runtimeName)
{
    llvm::IRBuilder<> builder(ledger.module.getContext());
    auto* function = llvm::Function::createWithDefaultAttr(llvm::FunctionType::get(builder.getVoidTy(), false),
                                                           llvm::GlobalValue::InternalLinkage, 0,
                                                           runtimeName + "_module", &ledger.module);
    builder.SetInsertPoint(llvm::BasicBlock::Create(builder.getContext(), "", function));
    callRuntime(builder, runtimeName, &ledger.description());
    builder.CreateRetVoid();
    return function;
}

} // namespace

void publish(Ledger& ledger)
{
    llvm::Module& module = ledger.module;
    llvm::IRBuilder<> builder(module.getContext());
    facts::Probes& probes = ledger.probes();
    probes.stamp = stampOf(ledger);

    auto* importType = llvm::StructType::get(builder.getPtrTy(), builder.getInt64Ty());
    std::vector<llvm::Constant*> imports;
    for (llvm::GlobalObject& object : module.global_objects()) {
        const auto id = ledger.index.idOf(&object);
        auto* function = llvm::dyn_cast<llvm::Function>(&object);
        if (!id)
            continue;
        if (!function || function->isDeclarationForLinker()) {
            if (ledger.facts.functions[*id].addressTaken && !object.use_empty())
                imports.push_back(llvm::ConstantStruct::get(importType, &object, builder.getInt64(indexOf(*id))));
        } else if ((!function->hasLocalLinkage() || function->hasAddressTaken()) && !function->hasPrefixData()) {
            addPrefix(*function, probes.stamp, *id);
        }
    }

    llvm::GlobalVariable& description = ledger.description();
    description.setInitializer(llvm::ConstantStruct::get(
        llvm::cast<llvm::StructType>(description.getValueType()), builder.getInt64(probes.stamp),
        builder.getInt32(probes.counters.size()), builder.getInt32(probes.sites.size()),
        builder.getInt32(imports.size()), builder.getInt32(0),
        addConstant(module, llvm::ConstantDataArray::getString(module.getContext(), ledger.facts.source),
                    "__arcscope_source"),
        addConstant(module, llvm::ConstantArray::get(llvm::ArrayType::get(importType, imports.size()), imports),
                    "__arcscope_imports")));
    llvm::appendToGlobalCtors(module, callerOf(ledger, "__arcscope_load"), 0);
    llvm::appendToGlobalDtors(module, callerOf(ledger, "__arcscope_unload"), 0);

    const std::string bytes = facts::encode(ledger.facts, facts::Packing::Zstd);
    llvm::GlobalVariable* embedded =
        addConstant(module, llvm::ConstantDataArray::getString(module.getContext(), bytes, false), "__arcscope_facts");
    embedded->setSection(facts::sectionName);
    embedded->setAlignment(llvm::Align(1));
    llvm::appendToUsed(module, embedded);
}

} // namespace arcscope::instrument
