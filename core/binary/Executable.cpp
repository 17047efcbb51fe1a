#include "core/binary/Executable.h"

#include "core/support/LlvmErrors.h"
#include "core/support/Sorted.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/BinaryFormat/Magic.h>
#include <llvm/Object/ELF.h>

namespace arcscope {
namespace {

namespace elf = llvm::ELF;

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

// Through ELFFile, which reports damage. The accessors of ELFObjectFile end the process on it.
Executable::Executable(FileContent file) : m_file(std::move(file))
{
    using namespace llvm::object;
    const auto [width, order] = getElfArchType(m_file.bytes());
    m_pointerSize = width == elf::ELFCLASS32 ? 4 : 8;
    m_byteOrder = order == elf::ELFDATA2MSB ? std::endian::big : std::endian::little;
    if (m_byteOrder == std::endian::little)
        m_pointerSize == 4 ? read<ELF32LE>() : read<ELF64LE>();
    else
        m_pointerSize == 4 ? read<ELF32BE>() : read<ELF64BE>();
}

template <class Elf> void Executable::read()
{
    const auto file = undamaged(path(), llvm::object::ELFFile<Elf>::create(m_file.bytes()));
    m_machine = file.getHeader().e_machine;
    m_flags = file.getHeader().e_flags;
    const auto sections = undamaged(path(), file.sections());
    const llvm::StringRef names = undamaged(path(), file.getSectionStringTable(sections));
    for (const auto& section : sections) {
        const llvm::StringRef name = undamaged(path(), file.getSectionName(section, names));
        const bool loaded = (section.sh_flags & elf::SHF_ALLOC) != 0;
        m_hasDebugInfo |= name.ends_with("debug_info");
        if (loaded && section.sh_type != elf::SHT_NOBITS)
            m_sections.push_back(
                {name, section.sh_addr, llvm::toStringRef(undamaged(path(), file.getSectionContents(section)))});
        if (section.sh_type == elf::SHT_SYMTAB)
            readSymbols(file, section);
        else if (loaded && section.sh_type == elf::SHT_RELA)
            readImports(file, section, undamaged(path(), file.relas(section)));
        else if (loaded && section.sh_type == elf::SHT_REL)
            readImports(file, section, undamaged(path(), file.rels(section)));
    }
}

void Executable::readSymbols(const auto& file, const auto& table)
{
    const auto sections = undamaged(path(), file.sections());
    const llvm::StringRef names = undamaged(path(), file.getStringTableForSymtab(table));
    std::vector<CodeSymbol> code;
    std::string_view unit;
    for (const auto& symbol : undamaged(path(), file.symbols(&table))) {
        const std::string_view name = undamaged(path(), symbol.getName(names));
        const std::uint8_t type = symbol.getType();
        // On these two, the lowest bit of a function's address chooses an instruction set.
        const bool isTagged = type == elf::STT_FUNC && (m_machine == elf::EM_ARM || m_machine == elf::EM_MIPS);
        const Address start = symbol.st_value & ~Address{isTagged};
        if (type == elf::STT_FILE)
            unit = name;
        else if (symbol.isDefined())
            m_symbols.push_back({{{start, start + symbol.st_size}, name}, type == elf::STT_OBJECT});

        // ARM and RISC-V mark stretches of code and data with labels such as "$x", and linkers the ends of lists.
        const bool label = type == elf::STT_NOTYPE && !name.starts_with('$') && !name.starts_with(".L") &&
                           !name.ends_with("_end") && !name.ends_with("array_start") && name != "etext";
        if (name.empty() || (type != elf::STT_FUNC && !label) || symbol.st_shndx >= sections.size())
            continue;
        const auto& section = sections[symbol.st_shndx];
        const AddressRange room{section.sh_addr, section.sh_addr + section.sh_size};
        // A hidden symbol became local in the linker, which lists it under any file.
        const bool local = symbol.getBinding() == elf::STB_LOCAL && symbol.getVisibility() == elf::STV_DEFAULT;
        if ((section.sh_flags & elf::SHF_EXECINSTR) != 0 && section.sh_size <= m_file.bytes().size() &&
            room.contains(start))
            code.push_back({start, symbol.st_size, room.end, !label, name, local ? unit : ""});
    }
    m_routines = routinesFrom(std::move(code));
}

void Executable::readImports(const auto& file, const auto& section, const auto& relocations)
{
    const auto& table = *undamaged(path(), file.getSection(section.sh_link));
    if (table.sh_type != elf::SHT_DYNSYM)
        return;
    const llvm::StringRef names = undamaged(path(), file.getStringTableForSymtab(table));
    for (const auto& relocation : relocations) {
        if (const auto* symbol = undamaged(path(), file.getRelocationSymbol(relocation, &table)))
            m_imports.emplace(relocation.r_offset, undamaged(path(), symbol->getName(names)));
    }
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
    return llvm::support::endian::read32(bytes.begin(), m_byteOrder == std::endian::little ? llvm::endianness::little
                                                                                           : llvm::endianness::big);
}

std::vector<DataObject> Executable::dataObjects() const
{
    std::vector<DataObject> objects;
    for (const Symbol& symbol : m_symbols) {
        if (symbol.isData)
            objects.push_back(symbol.object);
    }
    std::ranges::sort(objects, {},
                      [](const DataObject& object) { return std::pair(object.place.start, object.symbol); });
    return objects;
}

std::optional<Address> Executable::addressOf(std::string_view symbol) const
{
    const auto found = std::ranges::find(m_symbols, symbol, [](const Symbol& other) { return other.object.symbol; });
    return found == m_symbols.end() ? std::nullopt : std::optional(found->object.place.start);
}

std::string_view Executable::importAt(Address slot) const
{
    const auto found = m_imports.find(slot);
    return found == m_imports.end() ? std::string_view() : found->second;
}

} // namespace arcscope
