#include "core/binary/DebugInfo.h"

#include <llvm/DebugInfo/DWARF/DWARFCompileUnit.h>
#include <llvm/DebugInfo/DWARF/DWARFContext.h>
#include <llvm/DebugInfo/DWARF/DWARFDebugAbbrev.h>
#include <llvm/Object/ELFObjectFile.h>

namespace arcscope {
namespace {

namespace dwarf = llvm::dwarf;
constexpr auto absolutePath = llvm::DILineInfoSpecifier::FileLineInfoKind::AbsoluteFilePath;

void ignore(llvm::Error error)
{
    llvm::consumeError(std::move(error));
}

llvm::DWARFDie functionAt(llvm::DWARFUnit& unit, Address address)
{
    llvm::DWARFDie entry = unit.getSubroutineForAddress(address);
    while (entry && !entry.isSubprogramDIE())
        entry = entry.getParent();
    return entry;
}

SourcePlace declarationOf(const llvm::DWARFDie& function)
{
    return {function.getDeclFile(absolutePath), static_cast<std::uint32_t>(function.getDeclLine())};
}

InlinedBody bodyOf(const llvm::DWARFDie& entry, std::optional<std::size_t> parent)
{
    const char* name = entry.getName(llvm::DINameKind::LinkageName);
    InlinedBody body{name != nullptr ? name : "", declarationOf(entry), {}, parent};
    if (const auto ranges = llvm::expectedToOptional(entry.getAddressRanges())) {
        for (const llvm::DWARFAddressRange& range : *ranges)
            body.code.push_back({range.LowPC, range.HighPC});
    }
    return body;
}

} // namespace

DebugInfo::DebugInfo(const Executable& executable)
    : m_context(llvm::DWARFContext::create(executable.object(), llvm::DWARFContext::ProcessDebugRelocations::Ignore,
                                           nullptr, "", ignore, ignore))
{
}

DebugInfo::~DebugInfo() = default;

/// The abbreviations tell what kinds of entry a unit has, which spares reading the entries.
DebugInfo::Traits DebugInfo::traitsOf(llvm::DWARFUnit& unit)
{
    const auto [known, isNew] = m_traits.try_emplace(&unit);
    Traits& traits = known->second;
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

std::optional<SourcePlace> DebugInfo::lineAt(Address address)
{
    const auto found = m_context->getLineInfoForAddress({address}, {absolutePath, llvm::DINameKind::None});
    if (!found || found->FileName == llvm::DILineInfo::BadString)
        return std::nullopt;
    return SourcePlace{found->FileName, found->Line};
}

std::optional<SourcePlace> DebugInfo::definitionOf(const Routine& routine)
{
    llvm::DWARFUnit* unit = m_context->getCompileUnitForCodeAddress(routine.code.start);
    if (unit == nullptr)
        return std::nullopt;
    if (const llvm::DWARFDie function = functionAt(*unit, routine.code.start)) {
        if (SourcePlace place = declarationOf(function); place.line > 0 && !place.file.empty())
            return place;
    }
    return lineAt(routine.code.start);
}

std::optional<bool> DebugInfo::isOptimised(const Routine& routine)
{
    llvm::DWARFUnit* unit = m_context->getCompileUnitForCodeAddress(routine.code.start);
    return unit != nullptr ? std::optional(traitsOf(*unit).optimised) : std::nullopt;
}

std::vector<InlinedBody> DebugInfo::inlinedIn(const Routine& routine)
{
    std::vector<InlinedBody> bodies;
    llvm::DWARFUnit* unit = m_context->getCompileUnitForCodeAddress(routine.code.start);
    if (unit == nullptr || !traitsOf(*unit).inlines)
        return bodies;
    std::vector<std::pair<llvm::DWARFDie, std::optional<std::size_t>>> pending;
    if (const llvm::DWARFDie function = functionAt(*unit, routine.code.start))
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

} // namespace arcscope
