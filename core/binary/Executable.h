#pragma once

#include "core/support/Files.h"
#include "core/support/HashMap.h"
#include "core/support/Id.h"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <optional>

namespace arcscope {

/// As the linker assigned it, wherever the program was loaded.
using Address = std::uint64_t;

struct AddressRange {
    Address start = 0;
    Address end = 0;

    bool contains(Address address) const { return start <= address && address < end; }
};

enum class RoutineId : std::uint32_t {};

/// A stretch of machine code with a symbol. A function of the source may have several, or none.
struct Routine {
    AddressRange code;
    std::vector<std::string_view> symbols; ///< sorted; more than one where there are aliases
    std::string_view unit; ///< for a local symbol, the name of the file that was compiled, often with no folder
    bool label = false;    ///< only a label in assembly code marks it, so it reaches to the next symbol

    /// Of several aliases, the shortest is the public name more often than not.
    std::string_view name() const { return std::ranges::min(symbols, {}, &std::string_view::size); }
};

/// A variable or a constant with a symbol.
struct DataObject {
    AddressRange place;
    std::string_view symbol;
};

struct Section {
    std::string_view name;
    Address start = 0;
    std::string_view bytes;
};

/// Whether the bytes start like an ELF program or shared library, as opposed to an object file.
bool isLinkedElf(std::string_view bytes);

/// The e_machine of a little-endian ELF file, or 0.
std::uint16_t machineOf(std::string_view bytes);

/// A linked ELF file. The strings that it hands out live as long as it does.
class Executable {
public:
    /// Throws Error when the file is damaged.
    explicit Executable(FileContent file);
    Executable(const Executable&) = delete;
    Executable& operator=(const Executable&) = delete;

    const std::filesystem::path& path() const { return m_file.path(); }
    std::string_view bytes() const { return m_file.bytes(); }
    bool hasDebugInfo() const { return m_hasDebugInfo; }
    std::uint16_t machine() const { return m_machine; } ///< ELF's e_machine
    std::uint32_t flags() const { return m_flags; }     ///< ELF's e_flags
    unsigned pointerSize() const { return m_pointerSize; }
    std::endian byteOrder() const { return m_byteOrder; }

    /// In order of address, and never overlapping. Empty when the file was stripped.
    const IdVector<RoutineId, Routine>& routines() const { return m_routines; }
    std::optional<RoutineId> routineAt(Address address) const;
    std::optional<RoutineId> routineStartingAt(Address address) const;
    /// Those that overlap the range, in order.
    std::vector<RoutineId> routinesIn(AddressRange range) const;

    /// The sections that the file holds bytes for, and that are loaded.
    const std::vector<Section>& sections() const { return m_sections; }
    /// Shorter than the range where its section ends; empty outside every section.
    std::string_view bytesOf(AddressRange range) const;
    /// The 32 bits at an address.
    std::optional<std::uint32_t> wordAt(Address address) const;

    /// In order of address.
    std::vector<DataObject> dataObjects() const;
    /// The address of any defined symbol. It searches the whole table.
    std::optional<Address> addressOf(std::string_view symbol) const;
    /// The symbol whose address the dynamic linker stores in that word, or nothing.
    std::string_view importAt(Address slot) const;

private:
    struct Symbol {
        DataObject object;
        bool isData = false;
    };

    template <class Elf> void read();
    void readSymbols(const auto& file, const auto& table);
    void readImports(const auto& file, const auto& section, const auto& relocations);

    FileContent m_file;
    std::uint16_t m_machine = 0;
    std::uint32_t m_flags = 0;
    unsigned m_pointerSize = 0;
    std::endian m_byteOrder = std::endian::little;
    std::vector<Symbol> m_symbols; ///< those that are defined
    std::vector<Section> m_sections;
    bool m_hasDebugInfo = false;
    IdVector<RoutineId, Routine> m_routines;
    HashMap<Address, std::string_view> m_imports;
};

} // namespace arcscope
