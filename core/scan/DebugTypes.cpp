#include "core/scan/DebugTypes.h"

#include <llvm/ADT/StableHashing.h>
#include <llvm/BinaryFormat/Dwarf.h>
#include <llvm/Support/Path.h>

#include <filesystem>

namespace arcscope::scanning {

using namespace facts;
using namespace llvm::dwarf;
using llvm::DICompositeType;
using llvm::DIDerivedType;
using llvm::DISubroutineType;
using llvm::DIType;
using llvm::dyn_cast;
using llvm::dyn_cast_or_null;

namespace {

/// Bounds walks along debug information that refers to itself.
constexpr unsigned deepest = 200;

/// A type without its typedefs, qualifiers, array bounds and pointers.
struct Stripped {
    const DIType* core = nullptr;
    unsigned pointers = 0;
    llvm::StringRef typedefName;
    const DIType* element = nullptr; ///< if the type is an array
};

Stripped strip(const DIType* type)
{
    Stripped result;
    for (unsigned depth = 0; type && depth < deepest; ++depth) {
        const auto tag = type->getTag();
        if (const auto* array = dyn_cast<DICompositeType>(type); array && tag == DW_TAG_array_type) {
            type = array->getBaseType();
            result.element = result.pointers == 0 ? type : result.element;
        } else if (const auto* derived = dyn_cast<DIDerivedType>(type); derived && tag != DW_TAG_ptr_to_member_type) {
            result.pointers +=
                tag == DW_TAG_pointer_type || tag == DW_TAG_reference_type || tag == DW_TAG_rvalue_reference_type;
            result.typedefName = tag == DW_TAG_typedef ? type->getName() : "";
            type = derived->getBaseType();
        } else {
            result.core = type;
            break;
        }
    }
    return result;
}

std::int64_t sizeOf(const DIType* type)
{
    for (unsigned depth = 0; depth < deepest && llvm::isa_and_nonnull<DIDerivedType>(type); ++depth) {
        if (type->getSizeInBits() != 0)
            break;
        type = llvm::cast<DIDerivedType>(type)->getBaseType();
    }
    return type ? static_cast<std::int64_t>(type->getSizeInBits() / 8) : 0;
}

const DICompositeType* asRecord(const DIType* type)
{
    const auto* composite = dyn_cast_or_null<DICompositeType>(type);
    return composite && composite->getTag() != DW_TAG_enumeration_type ? composite : nullptr;
}

bool isTopLevel(const llvm::DIScope* scope)
{
    return !scope || llvm::isa<llvm::DIFile, llvm::DICompileUnit>(scope);
}

std::string spell(const DISubroutineType& function)
{
    const auto spellType = [](const DIType* type) {
        const Stripped stripped = strip(type);
        std::string text = !stripped.core                               ? "void"
                           : llvm::isa<DISubroutineType>(stripped.core) ? "function"
                           : stripped.core->getName().empty()           ? stripped.typedefName.str()
                                                                        : qualifiedNameOf(stripped.core);
        return text.append(stripped.pointers, '*');
    };
    const auto types = function.getTypeArray();
    std::string text = spellType(types.size() > 0 ? types[0] : nullptr) + " (*)(";
    for (unsigned index = 1; index < types.size(); ++index)
        text += (index > 1 ? ", " : "") + (types[index] ? spellType(types[index]) : "...");
    return text + ")";
}

} // namespace

std::string pathOf(const llvm::DIFile& file)
{
    return (std::filesystem::path(file.getDirectory().str()) / file.getFilename().str()).lexically_normal().string();
}

std::int64_t strideOf(const DIType* type)
{
    return sizeOf(strip(type).element);
}

std::string qualifiedNameOf(const llvm::DIScope* scope)
{
    std::string name;
    for (unsigned depth = 0; !isTopLevel(scope) && depth < deepest; scope = scope->getScope(), ++depth) {
        const bool anonymous = llvm::isa<llvm::DINamespace>(scope) && scope->getName().empty();
        if (const llvm::StringRef part = anonymous ? "(anonymous namespace)" : scope->getName(); !part.empty())
            name.insert(0, name.empty() ? part.str() : part.str() + "::");
    }
    return name;
}

std::optional<PathId> DebugTypes::fileOf(const llvm::DIFile* file)
{
    if (!file || file->getFilename().empty())
        return std::nullopt;
    const auto [entry, isNew] = m_files.try_emplace(file);
    if (isNew)
        entry->second = m_facts.files.add(pathOf(*file));
    return entry->second;
}

// Identifiers would not do as keys: clang gives a class with an outside vtable one only where it is incomplete.
TypeKey DebugTypes::keyOfScope(const llvm::DIScope* scope)
{
    llvm::SmallVector<const llvm::DIScope*> chain;
    llvm::stable_hash hash = 0;
    for (; !isTopLevel(scope) && chain.size() < deepest; scope = scope->getScope()) {
        if (const auto known = m_keys.find(scope); known != m_keys.end()) {
            hash = indexOf(known->second);
            break;
        }
        chain.push_back(scope);
    }
    for (const llvm::DIScope* part : llvm::reverse(chain)) {
        hash = llvm::stable_hash_combine(hash, llvm::xxh3_64bits(part->getName()));
        if (const auto* function = dyn_cast<llvm::DISubprogram>(part))
            hash = llvm::stable_hash_combine(hash, llvm::xxh3_64bits(function->getLinkageName()));
        if (const auto* type = dyn_cast<DICompositeType>(part); type && type->getName().empty()) {
            const auto* first =
                type->getElements().empty() ? nullptr : dyn_cast_or_null<DIType>(type->getElements()[0]);
            hash = llvm::stable_hash_combine({hash, llvm::xxh3_64bits(llvm::sys::path::filename(type->getFilename())),
                                              type->getLine(), type->getSizeInBits(), type->getTag(),
                                              llvm::xxh3_64bits(type->getIdentifier()),
                                              first ? llvm::xxh3_64bits(first->getName()) : 0});
        }
        m_keys[part] = TypeKey{hash};
    }
    return TypeKey{hash};
}

TypeKey DebugTypes::keyOf(const DISubroutineType& type)
{
    llvm::stable_hash hash = 1;
    for (const DIType* part : type.getTypeArray()) {
        const Stripped stripped = strip(part);
        hash = llvm::stable_hash_combine(hash, indexOf(keyOfScope(stripped.core)), stripped.pointers);
    }
    return TypeKey{hash};
}

Type DebugTypes::convert(const DIType* type)
{
    const auto [core, pointers, typedefName, element] = strip(type);
    Type result{core ? Type::Kind::Scalar : Type::Kind::Unknown, static_cast<std::uint8_t>(pointers)};
    if (const DICompositeType* composite = asRecord(core)) {
        result.kind = Type::Kind::Record;
        result.key = keyOfScope(composite);
        if (m_met.insert(core).second || (composite->getName().empty() && !typedefName.empty()))
            m_toAdd.emplace_back(composite, typedefName);
    } else if (const auto* function = dyn_cast_or_null<DISubroutineType>(core)) {
        result.kind = Type::Kind::Function;
        result.key = keyOf(*function);
        if (m_met.insert(core).second)
            m_facts.spellings.push_back({indexOf(result.key), spell(*function)});
    }
    return result;
}

Type DebugTypes::typeOf(const DIType* type)
{
    if (const auto known = m_types.find(type); known != m_types.end())
        return known->second;
    const Type result = m_types[type] = convert(type);
    while (!m_toAdd.empty()) {
        const auto [composite, typedefName] = m_toAdd.back();
        m_toAdd.pop_back();
        addRecord(*composite, typedefName);
    }
    return result;
}

void DebugTypes::addRecord(const DICompositeType& type, llvm::StringRef typedefName)
{
    const TypeKey key = keyOfScope(&type);
    const auto [entry, isNew] = m_records.try_emplace(indexOf(key), m_facts.records.size());
    if (isNew)
        m_facts.records.push_back({key});
    Record& record = m_facts.records[entry->second];
    if (type.getName().empty() && record.name.empty())
        record.name = typedefName;
    if (record.defined)
        return;

    record.defined = !type.isForwardDecl();
    record.dynamic = type.getRawVTableHolder() != nullptr;
    record.isClass = type.getTag() == DW_TAG_class_type;
    for (const llvm::DINode* element : type.getElements()) {
        if (const auto* member = dyn_cast_or_null<DIDerivedType>(element))
            addMember(record, *member, type.getTag() == DW_TAG_union_type);
        else if (const auto* method = dyn_cast_or_null<llvm::DISubprogram>(element); method && record.dynamic)
            addMethod(record, *method);
    }

    const bool holdsFunction =
        std::ranges::any_of(record.fields, [](const Field& field) { return !field.name.empty(); });
    // A record in C is cheap to name, and its name may serve for a nameless one inside it.
    if (holdsFunction || record.dynamic || !record.defined || type.getIdentifier().empty()) {
        if (!type.getName().empty())
            record.name = qualifiedNameOf(&type);
        if (type.getIdentifier().starts_with("_ZTS"))
            record.witness = type.getIdentifier();
        record.file = fileOf(type.getFile());
    }
}

void DebugTypes::addMember(Record& record, const DIDerivedType& member, bool inUnion)
{
    const auto bits = static_cast<std::int64_t>(member.getOffsetInBits());
    if (member.getTag() == DW_TAG_inheritance) {
        // For a virtual base, clang puts the negated place in the vtable here, in bytes.
        record.bases.push_back(
            {convert(member.getBaseType()).key, member.isVirtual() ? -bits : bits / 8, member.isVirtual()});
        return;
    }
    if (member.getTag() != DW_TAG_member || member.isStaticMember() || member.getName().starts_with("_vptr"))
        return;
    const Type type = convert(member.getBaseType());
    if (type.kind == Type::Kind::Scalar && type.pointers == 0 && !inUnion)
        return;
    record.fields.push_back({type.isFunctionPointer() ? member.getName().str() : "", type, bits / 8,
                             static_cast<std::int64_t>(member.getSizeInBits() / 8), strideOf(member.getBaseType()),
                             member.getLine()});
}

void DebugTypes::addMethod(Record& record, const llvm::DISubprogram& method)
{
    if (record.witness.empty())
        record.witness = method.getLinkageName();
    if (method.getVirtuality() == DW_VIRTUALITY_none || method.getName().starts_with("~") ||
        method.getLinkageName().empty() || !method.getType())
        return;
    const auto types = method.getType()->getTypeArray();
    record.methods.push_back({method.getLinkageName().str(),
                              method.getVirtualIndex(),
                              convert(types.size() > 0 ? types[0] : nullptr),
                              {fileOf(method.getFile()), method.getLine()},
                              method.getVirtuality() == DW_VIRTUALITY_pure_virtual});
}

void DebugTypes::addWitness(TypeKey key, llvm::StringRef symbol)
{
    if (const auto entry = m_records.find(indexOf(key)); entry != m_records.end()) {
        Record& record = m_facts.records[entry->second];
        if (record.witness.empty() && !record.name.empty() && symbol.starts_with("_Z"))
            record.witness = symbol;
    }
}

RecordRef DebugTypes::record(TypeKey key, const Facts*) const
{
    const auto entry = m_records.find(indexOf(key));
    return entry == m_records.end() ? RecordRef{} : RecordRef{&m_facts.records[entry->second], &m_facts};
}

Place DebugTypes::rootOf(const Access& access, const Facts&) const
{
    if (access.variable) {
        const Variable& variable = m_facts.variables[*access.variable];
        return {variable.type, &m_facts, 0, variable.stride, !variable.internal};
    }
    return {.pending = true};
}

} // namespace arcscope::scanning
