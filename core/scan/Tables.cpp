#include "core/scan/Tables.h"

#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/IR/Constants.h>
#include <llvm/IR/Module.h>
#include <llvm/Support/xxhash.h>

namespace arcscope::scanning {

using namespace facts;
using llvm::dyn_cast;

namespace {

Linkage linkageOf(const llvm::GlobalValue& value)
{
    if (value.isDeclarationForLinker())
        return Linkage::Declared;
    if (value.hasLocalLinkage())
        return Linkage::Internal;
    if (value.hasLinkOnceODRLinkage() || value.hasWeakODRLinkage())
        return Linkage::Mergeable;
    return value.isWeakForLinker() ? Linkage::Weak : Linkage::Strong;
}

/// Struct names differ between modules, so a struct is spelled by its elements.
void spell(const llvm::Type* type, llvm::raw_ostream& out)
{
    if (!type->isStructTy())
        return type->print(out);
    out << '{';
    llvm::interleaveComma(type->subtypes(), out, [&](const llvm::Type* element) { spell(element, out); });
    out << '}';
}

/// Whether each translation unit has a function of its own, though a header defines it: a member of a class in an
/// anonymous namespace, or an instance of a template for such a class or for a lambda.
bool dependsOnLocalType(const llvm::DISubprogram& subprogram)
{
    const llvm::StringRef symbol = subprogram.getLinkageName();
    if (llvm::isa_and_nonnull<llvm::DICompositeType>(subprogram.getScope()))
        return true;
    return subprogram.getName().contains('<') &&
           (symbol.contains("_GLOBAL__N") || symbol.contains("$_") || symbol.contains("IZ"));
}

} // namespace

Tables::Tables(const llvm::Module& module, Facts& facts) : m_module(module), m_facts(facts), m_types(facts)
{
    facts.source = module.getSourceFileName();
    facts.profiled = module.getProfileSummary(false) != nullptr;
    facts.pointerSize = static_cast<std::uint8_t>(module.getDataLayout().getPointerSize());
    for (const llvm::DICompileUnit* unit : module.debug_compile_units()) {
        facts.optimised |= unit && unit->isOptimized();
        if (unit && unit->getFile())
            m_units.try_emplace(unit, m_units.size(), pathOf(*unit->getFile()));
    }
    if (m_units.size() == 1) {
        facts.source = m_units.begin()->second.second;
        facts.directory = m_units.begin()->first->getDirectory();
    }

    for (const llvm::Function& function : module) {
        if (!function.isIntrinsic())
            addSymbol(function, function.getFunctionType());
    }
    for (const llvm::GlobalIFunc& function : module.ifuncs())
        addSymbol(function, function.getValueType());
    for (const llvm::GlobalAlias& alias : module.aliases()) {
        if (const auto aliasee = functionOf(alias.getAliaseeObject())) {
            addSymbol(alias, alias.getAliaseeObject()->getValueType());
            facts.functions.back().aliasee = aliasee;
        }
    }
}

void Tables::addSymbol(const llvm::GlobalValue& value, const llvm::Type* type)
{
    const llvm::StringRef symbol = llvm::GlobalValue::dropLLVMManglingEscape(value.getName());
    m_mangled |= symbol.starts_with("_Z");
    m_functions[&value] = m_facts.functions.add({.symbol = symbol.str(),
                                                 .linkage = linkageOf(value),
                                                 .signature = signatureOf(dyn_cast<llvm::FunctionType>(type))});
}

std::optional<FunctionId> Tables::functionOf(const llvm::Value* value) const
{
    if (!llvm::isa_and_nonnull<llvm::GlobalValue>(value))
        return std::nullopt;
    const auto entry = m_functions.find(value);
    return entry == m_functions.end() ? std::nullopt : std::optional(entry->second);
}

void Tables::describe(FunctionId id, const llvm::DISubprogram& subprogram)
{
    m_subprograms.try_emplace(&subprogram, id);
    Function& function = m_facts.functions[id];
    const llvm::StringRef linkageName = llvm::GlobalValue::dropLLVMManglingEscape(subprogram.getLinkageName());
    const llvm::StringRef name = linkageName.empty() ? subprogram.getName() : linkageName;
    if (llvm::StringRef(function.symbol).starts_with(name) && function.symbol[name.size()] == '.')
        function.sourceSymbol = name;
    function.location = {m_types.fileOf(subprogram.getFile()), subprogram.getLine()};

    if (const auto unit = m_units.find(subprogram.getUnit()); unit != m_units.end()) {
        function.unit = unit->second.first;
        function.headerCopy = function.linkage == Linkage::Internal && function.location.file &&
                              !subprogram.isArtificial() && !dependsOnLocalType(subprogram) &&
                              m_facts.files[*function.location.file] != unit->second.second;
    }

    const auto* record = llvm::dyn_cast_or_null<llvm::DICompositeType>(subprogram.getScope());
    if (record) {
        function.owner = record->getTag() == llvm::dwarf::DW_TAG_class_type ? Owner::Class : Owner::Struct;
        function.ownerKey = m_types.typeOf(record).key;
        m_types.addWitness(function.ownerKey, linkageName);
    } else if (llvm::isa_and_nonnull<llvm::DINamespace>(subprogram.getScope())) {
        function.owner = Owner::Namespace;
    }

    if (const llvm::DISubroutineType* type = subprogram.getType(); type && type->getTypeArray().size() > 0) {
        function.result = m_types.typeOf(type->getTypeArray()[0]);
        function.type = m_types.keyOf(*type);
    }
}

FunctionId Tables::functionOf(const llvm::DISubprogram& subprogram)
{
    if (const auto known = m_subprograms.find(&subprogram); known != m_subprograms.end())
        return known->second;
    const llvm::StringRef symbol =
        subprogram.getLinkageName().empty() ? subprogram.getName() : subprogram.getLinkageName();
    const bool local = subprogram.isLocalToUnit();
    const FunctionId id = m_facts.functions.add({.symbol = llvm::GlobalValue::dropLLVMManglingEscape(symbol).str(),
                                                 .linkage = local ? Linkage::Internal : Linkage::Mergeable});
    describe(id, subprogram);
    return id;
}

VariableId Tables::variableOf(const llvm::GlobalVariable& global)
{
    if (const auto known = m_variables.find(&global); known != m_variables.end())
        return known->second;
    Variable variable{
        .symbol = global.getName().str(), .internal = global.hasLocalLinkage(), .constant = global.isConstant()};
    llvm::SmallVector<llvm::DIGlobalVariableExpression*, 1> descriptions;
    global.getDebugInfo(descriptions);
    for (const llvm::DIGlobalVariableExpression* description : descriptions) {
        const llvm::DIGlobalVariable* source = description->getVariable();
        if (!source || (description->getExpression() && description->getExpression()->getNumElements() > 0))
            continue;
        variable.type = m_types.typeOf(source->getType());
        variable.stride = strideOf(source->getType());
        if (variable.type.isFunctionPointer()) {
            const std::string scope = qualifiedNameOf(source->getScope());
            variable.name = scope + (scope.empty() ? "" : "::") + source->getName().str();
            variable.location = {m_types.fileOf(source->getFile()), source->getLine()};
        }
    }
    return m_variables[&global] = m_facts.variables.add(std::move(variable));
}

VariableId Tables::variableOf(const llvm::DILocalVariable& local)
{
    if (const auto known = m_variables.find(&local); known != m_variables.end())
        return known->second;
    Variable variable{.name = local.getName().str(),
                      .type = m_types.typeOf(local.getType()),
                      .location = {m_types.fileOf(local.getFile()), local.getLine()},
                      .localTo = functionOf(*local.getScope()->getSubprogram()),
                      .internal = true};
    return m_variables[&local] = m_facts.variables.add(std::move(variable));
}

Signature Tables::signatureOf(const llvm::FunctionType* type)
{
    if (!type)
        return Signature::Unknown;
    const auto [entry, isNew] = m_signatures.try_emplace(type);
    if (isNew) {
        std::string text;
        llvm::raw_string_ostream out(text);
        spell(type->getReturnType(), out);
        out << " (*)(";
        llvm::interleaveComma(type->params(), out, [&](const llvm::Type* parameter) { spell(parameter, out); });
        // C calls through a pointer without a prototype as if it were variadic, so that is no part of a signature.
        out << ')';
        entry->second = Signature{llvm::xxh3_64bits(text)};
        m_facts.spellings.push_back({indexOf(entry->second), std::move(text)});
    }
    return entry->second;
}

std::string Tables::nameOfTypeId(const llvm::Metadata* id)
{
    if (const auto* name = llvm::dyn_cast_or_null<llvm::MDString>(id))
        return name->getString().str();
    return "#" + std::to_string(m_typeIds.try_emplace(id, m_typeIds.size()).first->second);
}

void Tables::forEachFunctionIn(const llvm::Constant& constant,
                               llvm::function_ref<void(FunctionId, std::int64_t)> visit) const
{
    const llvm::DataLayout& layout = m_module.getDataLayout();
    llvm::SmallVector<std::pair<const llvm::Constant*, std::int64_t>> stack{{&constant, 0}};
    while (!stack.empty()) {
        const auto [current, offset] = stack.pop_back_val();
        if (const auto function = functionOf(current))
            visit(*function, offset);
        if (llvm::isa<llvm::GlobalValue, llvm::BlockAddress>(current))
            continue;
        for (unsigned index = current->getNumOperands(); index-- > 0;) {
            const auto* part = llvm::cast<llvm::Constant>(current->getOperand(index));
            if (llvm::isa<llvm::ConstantData>(part))
                continue;
            std::uint64_t within = 0;
            if (const auto* record = dyn_cast<llvm::ConstantStruct>(current))
                within = layout.getStructLayout(record->getType())->getElementOffset(index);
            else if (llvm::isa<llvm::ConstantAggregate>(current))
                within = index * layout.getTypeAllocSize(part->getType()).getKnownMinValue();
            stack.emplace_back(part, offset + static_cast<std::int64_t>(within));
        }
    }
}

} // namespace arcscope::scanning
