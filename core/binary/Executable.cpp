#include "core/binary/Executable.h"

#include "core/support/LlvmErrors.h"
#include "core/support/Sorted.h"

#include <llvm/Object/ELFObjectFile.h>

namespace arcscope {
namespace {

namespace elf = llvm::ELF;
using llvm::object::ELFSectionRef;
using llvm::object::ELFSymbolRef;

struct CodeSymbol {
    Address start = 0;
    std::uint64_t size = 0;
    Address sectionEnd = 0;
    bool function = false; ///< otherwise a label in assembly code
    std::string_view name;
    std::string_view unit;
};

/// A symbol with no size reaches to the next one. A label within a function does not start another routine.
IdVector<RoutineId, Routine> routinesFrom(std::vector<CodeSymbol> symbols)
{
    std::ranges::sort(symbols, {}, [](const CodeSymbol& symbol) {
        return std::tuple(symbol.start, !symbol.function, ~symbol.size, symbol.name);
    });
    IdVector<RoutineId, Routine> routines;
    Address sizedUpTo = 0;
    for (const CodeSymbol& symbol : symbols) {
        if (!symbol.function && symbol.start < sizedUpTo)
            continue;
        if (routines.empty() || routines.back().code.start != symbol.start) {
            if (!routines.empty())
                routines.back().code.end = std::min(routines.back().code.end, symbol.start);
            const std::uint64_t room = symbol.sectionEnd - symbol.start;
            sizedUpTo = symbol.start + std::min(symbol.size, room);
            routines.add(
                {{symbol.start, symbol.size > 0 ? sizedUpTo : symbol.sectionEnd}, {}, symbol.unit, !symbol.function});
        }
        // A linker script's labels mark places, and are no other names for a function.
        if (symbol.function || routines.back().label)
            routines.back().symbols.push_back(symbol.name);
    }
    for (Routine& routine : routines)
        sortUnique(routine.symbols);
    return routines;
}

} // namespace

bool isLinkedElf(std::string_view bytes)
{
    const llvm::file_magic magic = llvm::identify_magic(bytes);
    return magic == llvm::file_magic::elf_executable || magic == llvm::file_magic::elf_shared_object;
}

std::uint16_t machineOf(std::string_view bytes)
{
    constexpr std::size_t offset = offsetof(elf::Elf32_Ehdr, e_machine);
    return bytes.size() < sizeof(elf::Elf32_Ehdr) ? 0 : llvm::support::endian::read16le(bytes.substr(offset).data());
}

Executable::Executable(FileContent file)
    : m_file(std::move(file)), m_object(llvm::cast<llvm::object::ELFObjectFileBase>(undamaged(
                                   path(), llvm::object::ObjectFile::createELFObjectFile({m_file.bytes(), ""}))))
{
    readSections();
    readRoutines();
    readImports();
}

Executable::~Executable() = default;

void Executable::readSections()
{
    for (const ELFSectionRef section : m_object->sections()) {
        m_hasDebugInfo |= section.isDebugSection();
        if ((section.getFlags() & elf::SHF_ALLOC) != 0 && section.getType() != elf::SHT_NOBITS) {
            m_sections.push_back(
                {undamaged(path(), section.getName()), section.getAddress(), undamaged(path(), section.getContents())});
        }
    }
}

void Executable::readRoutines()
{
    std::vector<CodeSymbol> found;
    std::string_view unit;
    for (const ELFSymbolRef symbol : m_object->symbols()) {
        const std::string_view name = undamaged(path(), symbol.getName());
        const std::uint8_t type = symbol.getELFType();
        if (type == elf::STT_FILE)
            unit = name;
        // ARM and RISC-V mark stretches of code and data with labels such as "$x", and linkers the ends of lists.
        const bool label = type == elf::STT_NOTYPE && !name.starts_with('$') && !name.starts_with(".L") &&
                           !name.ends_with("_end") && !name.ends_with("array_start") && name != "etext";
        if (name.empty() || (type != elf::STT_FUNC && !label))
            continue;
        const auto section = undamaged(path(), symbol.getSection());
        if (section == m_object->section_end() || !section->isText())
            continue;
        const AddressRange room{section->getAddress(), section->getAddress() + section->getSize()};
        const Address start = undamaged(path(), symbol.getAddress());
        // A hidden symbol became local in the linker, which lists it under any file.
        const bool local = symbol.getBinding() == elf::STB_LOCAL && (symbol.getOther() & 3) == elf::STV_DEFAULT;
        if (room.contains(start))
            found.push_back({start, symbol.getSize(), room.end, !label, name, local ? unit : ""});
    }
    m_routines = routinesFrom(std::move(found));
}

void Executable::readImports()
{
    const auto symbols = m_object->getDynamicSymbolIterators();
    if (symbols.empty())
        return;
    for (const ELFSectionRef section : m_object->sections()) {
        if ((section.getFlags() & elf::SHF_ALLOC) == 0 ||
            (section.getType() != elf::SHT_RELA && section.getType() != elf::SHT_REL))
            continue;
        for (const llvm::object::RelocationRef& relocation : section.relocations()) {
            if (const auto symbol = relocation.getSymbol(); symbol != m_object->symbol_end())
                m_imports.emplace(relocation.getOffset(), undamaged(path(), symbol->getName()));
        }
    }
}

std::uint16_t Executable::machine() const
{
    return m_object->getEMachine();
}

std::uint32_t Executable::flags() const
{
    return m_object->getPlatformFlags();
}

unsigned Executable::pointerSize() const
{
    return m_object->getBytesInAddress();
}

std::endian Executable::byteOrder() const
{
    return m_object->isLittleEndian() ? std::endian::little : std::endian::big;
}

std::optional<RoutineId> Executable::routineAt(Address address) const
{
    const auto found =
        std::ranges::partition_point(m_routines, [&](const Routine& r) { return r.code.end <= address; });
    if (found == m_routines.end() || !found->code.contains(address))
        return std::nullopt;
    return static_cast<RoutineId>(found - m_routines.begin());
}

std::optional<RoutineId> Executable::routineStartingAt(Address address) const
{
    const std::optional<RoutineId> routine = routineAt(address);
    return routine && m_routines[*routine].code.start == address ? routine : std::nullopt;
}

std::vector<RoutineId> Executable::routinesIn(AddressRange range) const
{
    std::vector<RoutineId> found;
    auto next = std::ranges::partition_point(m_routines, [&](const Routine& r) { return r.code.end <= range.start; });
    for (; next != m_routines.end() && next->code.start < range.end; ++next)
        found.push_back(static_cast<RoutineId>(next - m_routines.begin()));
    return found;
}

std::string_view Executable::bytesOf(AddressRange range) const
{
    for (const Section& section : m_sections) {
        if (range.start >= section.start && range.start - section.start < section.bytes.size())
            return section.bytes.substr(range.start - section.start, range.end - range.start);
    }
    return {};
}

std::optional<std::uint32_t> Executable::wordAt(Address address) const
{
    const std::string_view bytes = bytesOf({address, address + 4});
    if (bytes.size() < 4)
        return std::nullopt;
    return llvm::support::endian::read32(bytes.begin(),
                                         m_object->isLittleEndian() ? llvm::endianness::little : llvm::endianness::big);
}

std::vector<DataObject> Executable::dataObjects() const
{
    std::vector<DataObject> objects;
    for (const ELFSymbolRef symbol : m_object->symbols()) {
        if (symbol.getELFType() != elf::STT_OBJECT)
            continue;
        const Address start = undamaged(path(), symbol.getAddress());
        objects.push_back({{start, start + symbol.getSize()}, undamaged(path(), symbol.getName())});
    }
    std::ranges::sort(objects, {},
                      [](const DataObject& object) { return std::pair(object.place.start, object.symbol); });
    return objects;
}

std::optional<Address> Executable::addressOf(std::string_view symbol) const
{
    for (const ELFSymbolRef candidate : m_object->symbols()) {
        if (undamaged(path(), candidate.getName()) == llvm::StringRef(symbol) &&
            (undamaged(path(), candidate.getFlags()) & ELFSymbolRef::SF_Undefined) == 0)
            return undamaged(path(), candidate.getAddress());
    }
    return std::nullopt;
}

std::string_view Executable::importAt(Address slot) const
{
    const auto found = m_imports.find(slot);
    return found == m_imports.end() ? std::string_view() : found->second;
}

} // namespace arcscope
