#include "core/binary/Dwarf.h"

#include "core/support/LlvmErrors.h"

#include <llvm/DebugInfo/DWARF/DWARFCompileUnit.h>
#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/DebugInfo/DWARF/DWARFDebugAbbrev.h>
#include <llvm/Object/ELFObjectFile.h>
#include <llvm/Support/LEB128.h>

namespace arcscope {
namespace {

namespace dwarf = llvm::dwarf;
constexpr auto absolutePath = llvm::DILineInfoSpecifier::FileLineInfoKind::AbsoluteFilePath;

void ignore(llvm::Error error)
{
    llvm::consumeError(std::move(error));
}

/// LLVM's search by address takes for granted that a unit has entries, which a damaged one may not.
bool isSearchable(llvm::DWARFUnit* unit)
{
    return unit != nullptr && unit->getUnitDIE(false).isValid();
}

llvm::DWARFDie functionAt(llvm::DWARFUnit& unit, Address address)
{
    if (!isSearchable(&unit))
        return {};
    llvm::DWARFDie entry = unit.getSubroutineForAddress(address);
    while (entry && !entry.isSubprogramDIE())
        entry = entry.getParent();
    return entry;
}

SourcePlace declarationOf(const llvm::DWARFDie& function)
{
    SourcePlace place{function.getDeclFile(absolutePath), static_cast<std::uint32_t>(function.getDeclLine())};
    // GCC keeps a common file number in the abbreviation, and LLVM then loses track of whose number it is.
    llvm::DWARFUnit* unit = function.getDwarfUnit();
    const auto number = dwarf::toUnsigned(function.findRecursively(dwarf::DW_AT_decl_file));
    if (const auto* lines = place.file.empty() && number ? unit->getContext().getLineTableForUnit(unit) : nullptr)
        lines->getFileNameByIndex(*number, unit->getCompilationDir(), absolutePath, place.file);
    return place;
}

InlinedBody bodyOf(const llvm::DWARFDie& entry, std::optional<std::size_t> parent)
{
    const char* name = entry.getName(llvm::DINameKind::LinkageName);
    InlinedBody body{name != nullptr ? name : "",
                     declarationOf(entry),
                     {},
                     parent,
                     static_cast<std::uint32_t>(dwarf::toUnsigned(entry.find(dwarf::DW_AT_call_line), 0))};
    if (const auto ranges = llvm::expectedToOptional(entry.getAddressRanges())) {
        for (const llvm::DWARFAddressRange& range : *ranges)
            body.code.push_back({range.LowPC, range.HighPC});
    }
    return body;
}

class ClassReader {
public:
    void read(const llvm::DWARFDie& entry)
    {
        const std::size_t index = enter(entry);
        if (m_classes[index].defined)
            return;
        DynamicClass type{m_classes[index].name, {}, true, entry.getTag() == dwarf::DW_TAG_structure_type};
        for (const llvm::DWARFDie member : entry.children()) {
            const bool isVirtual = dwarf::toUnsigned(member.find(dwarf::DW_AT_virtuality), 0) != 0;
            if (member.getTag() == dwarf::DW_TAG_inheritance) {
                if (const llvm::DWARFDie base = member.getAttributeValueAsReferencedDie(dwarf::DW_AT_type))
                    type.bases.push_back(
                        {enter(base), dwarf::toSigned(member.find(dwarf::DW_AT_data_member_location), 0), isVirtual});
            } else if (const char* symbol = member.getLinkageName(); symbol && member.isSubprogramDIE()) {
                type.witness = symbol;
                // The slot is an expression that pushes one number.
                const auto slot = dwarf::toBlock(member.find(dwarf::DW_AT_vtable_elem_location));
                if (slot && slot->size() > 1 && !dwarf::toStringRef(member.find(dwarf::DW_AT_name)).starts_with("~"))
                    type.methods.push_back(
                        {symbol,
                         static_cast<std::uint32_t>(llvm::decodeULEB128(slot->data() + 1, nullptr, slot->end())),
                         declarationOf(member)});
            }
        }
        m_classes[index] = std::move(type);
    }

    std::vector<DynamicClass> classes() && { return std::move(m_classes); }

private:
    std::size_t enter(const llvm::DWARFDie& entry)
    {
        std::string name;
        llvm::raw_string_ostream stream(name);
        llvm::dumpTypeQualifiedName(entry, stream);
        const auto [known, isNew] = m_indices.try_emplace(name, m_classes.size());
        if (isNew)
            m_classes.push_back({name});
        return known->second;
    }

    std::vector<DynamicClass> m_classes;
    HashMap<std::string, std::size_t> m_indices;
};

} // namespace

Dwarf::Dwarf(std::string_view bytes)
    : m_object(take(llvm::object::ObjectFile::createELFObjectFile({bytes, ""}))),
      m_context(llvm::DWARFContext::create(*m_object, llvm::DWARFContext::ProcessDebugRelocations::Ignore, nullptr, "",
                                           ignore, ignore))
{
}

Dwarf::~Dwarf() = default;

/// The abbreviations tell what kinds of entry a unit has, which spares reading the entries.
UnitTraits Dwarf::traitsOf(llvm::DWARFUnit& unit)
{
    const auto [known, isNew] = m_traits.try_emplace(&unit);
    UnitTraits& traits = known->second;
    if (!isNew || unit.getAbbreviations() == nullptr)
        return traits;
    for (const llvm::DWARFAbbreviationDeclaration& kind : *unit.getAbbreviations()) {
        traits.inlines |= kind.getTag() == dwarf::DW_TAG_inlined_subroutine;
        // Compilers describe call sites only when they optimise.
        traits.optimised |= kind.getTag() == dwarf::DW_TAG_call_site || kind.getTag() == dwarf::DW_TAG_GNU_call_site;
    }
    const llvm::StringRef producer = dwarf::toStringRef(unit.getUnitDIE().find(dwarf::DW_AT_producer));
    if (const std::size_t level = producer.rfind(" -O"); level != llvm::StringRef::npos)
        traits.optimised |= !producer.substr(level).starts_with(" -O0");
    return traits;
}

std::optional<SourcePlace> Dwarf::lineAt(Address address)
{
    if (!isSearchable(m_context->getCompileUnitForCodeAddress(address)))
        return std::nullopt;
    const auto found = m_context->getLineInfoForAddress({address}, {absolutePath, llvm::DINameKind::None});
    if (!found || found->FileName == llvm::DILineInfo::BadString)
        return std::nullopt;
    return SourcePlace{found->FileName, found->Line};
}

std::optional<SourcePlace> Dwarf::definitionOf(Address routine)
{
    llvm::DWARFUnit* unit = m_context->getCompileUnitForCodeAddress(routine);
    if (unit == nullptr)
        return std::nullopt;
    if (const llvm::DWARFDie function = functionAt(*unit, routine)) {
        if (SourcePlace place = declarationOf(function); place.line > 0 && !place.file.empty())
            return place;
    }
    return lineAt(routine);
}

std::optional<UnitTraits> Dwarf::traitsAt(Address routine)
{
    llvm::DWARFUnit* unit = m_context->getCompileUnitForCodeAddress(routine);
    return unit != nullptr ? std::optional(traitsOf(*unit)) : std::nullopt;
}

std::vector<InlinedBody> Dwarf::inlinedIn(Address routine)
{
    std::vector<InlinedBody> bodies;
    llvm::DWARFUnit* unit = m_context->getCompileUnitForCodeAddress(routine);
    if (unit == nullptr || !traitsOf(*unit).inlines)
        return bodies;
    std::vector<std::pair<llvm::DWARFDie, std::optional<std::size_t>>> pending;
    if (const llvm::DWARFDie function = functionAt(*unit, routine))
        pending.emplace_back(function, std::nullopt);
    while (!pending.empty()) {
        const auto [entry, parent] = pending.back();
        pending.pop_back();
        for (const llvm::DWARFDie child : entry.children()) {
            if (child.getTag() == dwarf::DW_TAG_inlined_subroutine) {
                pending.emplace_back(child, bodies.size());
                bodies.push_back(bodyOf(child, parent));
            } else if (child.getTag() == dwarf::DW_TAG_lexical_block) {
                pending.emplace_back(child, parent);
            }
        }
    }
    return bodies;
}

std::vector<DynamicClass> Dwarf::dynamicClasses()
{
    ClassReader reader;
    for (const auto& unit : m_context->compile_units()) {
        const auto language = dwarf::toUnsigned(unit->getUnitDIE().find(dwarf::DW_AT_language), 0);
        if (!dwarf::isCPlusPlus(static_cast<dwarf::SourceLanguage>(language)))
            continue;
        for (const llvm::DWARFDebugInfoEntry& stored : unit->dies()) {
            const llvm::DWARFDie entry(unit.get(), &stored);
            if ((entry.getTag() == dwarf::DW_TAG_class_type || entry.getTag() == dwarf::DW_TAG_structure_type) &&
                entry.find(dwarf::DW_AT_containing_type))
                reader.read(entry);
        }
    }
    return std::move(reader).classes();
}

} // namespace arcscope
