#pragma once

#include <bit>
#include <cstdint>
#include <filesystem>
#include <string_view>

namespace arcscope {

/// How the profiled machine stores numbers.
struct Encoding {
    unsigned pointerSize = 8;
    std::endian byteOrder = std::endian::little;
};

/// The unsigned number that up to eight bytes hold.
std::uint64_t numberIn(std::string_view bytes, std::endian byteOrder);

/// Reads a binary profile from front to back. Reading past the end throws an Error that names the file.
class ByteReader {
public:
    ByteReader(std::filesystem::path file, std::string_view bytes, Encoding encoding);

    std::size_t offset() const { return m_offset; }
    std::size_t remaining() const { return m_bytes.size() - m_offset; }
    bool atEnd() const { return remaining() == 0; }

    /// The bytes of `count` items. Take them before making room for a count that the file states.
    std::string_view take(std::uint64_t count, std::size_t itemSize = 1);

    std::uint8_t u8() { return static_cast<std::uint8_t>(number(1)); }
    std::uint16_t u16() { return static_cast<std::uint16_t>(number(2)); }
    std::uint32_t u32() { return static_cast<std::uint32_t>(number(4)); }
    std::uint64_t u64() { return number(8); }
    std::uint64_t leb128();
    std::uint64_t pointer() { return number(m_encoding.pointerSize); }

    const Encoding& encoding() const { return m_encoding; }

    /// Throws an Error that says that the file is damaged here, and how.
    [[noreturn]] void reject(std::string_view fault) const;

private:
    std::uint64_t number(std::size_t size) { return numberIn(take(size), m_encoding.byteOrder); }

    std::filesystem::path m_file;
    std::string_view m_bytes;
    Encoding m_encoding;
    std::size_t m_offset = 0;
};

} // namespace arcscope
