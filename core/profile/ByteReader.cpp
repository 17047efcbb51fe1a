#include "core/profile/ByteReader.h"

#include "core/support/Error.h"
#include "core/support/Leb128.h"
#include "core/support/Text.h"

namespace arcscope {

std::uint64_t numberIn(std::string_view bytes, std::endian byteOrder)
{
    std::uint64_t number = 0;
    for (std::size_t i = 0; i < bytes.size(); ++i)
        number =
            number << 8 | static_cast<std::uint8_t>(bytes[byteOrder == std::endian::big ? i : bytes.size() - 1 - i]);
    return number;
}

ByteReader::ByteReader(std::filesystem::path file, std::string_view bytes, Encoding encoding)
    : m_file(std::move(file)), m_bytes(bytes), m_encoding(encoding)
{
}

std::string_view ByteReader::take(std::uint64_t count, std::size_t itemSize)
{
    if (count > remaining() / itemSize) {
        throw Error(
            m_file,
            fmt::format("the profile is truncated: it ends within a record, after {}", counted(m_bytes.size(), "byte")),
            "Copy it again, or run the program to its end once more");
    }
    const std::string_view taken = m_bytes.substr(m_offset, count * itemSize);
    m_offset += taken.size();
    return taken;
}

std::uint64_t ByteReader::leb128()
{
    std::string_view rest = m_bytes.substr(m_offset);
    const std::optional<std::uint64_t> value = takeLeb128(rest);
    if (!value)
        reject("a number is cut short, or too long");
    take(remaining() - rest.size());
    return *value;
}

void ByteReader::reject(std::string_view fault) const
{
    throw Error(m_file, fmt::format("the profile is damaged near byte {}: {}", withCommas(m_offset), fault),
                "Copy it again, or run the program once more");
}

} // namespace arcscope
