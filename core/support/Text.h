#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace arcscope {

/// Valid UTF-8 that XML and a terminal accept: bad bytes and control characters become U+FFFD.
std::string printable(std::string_view bytes);

/// Editors on Windows put one before UTF-8.
inline std::string_view withoutByteOrderMark(std::string_view text)
{
    constexpr std::string_view mark = "\uFEFF";
    return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

/// The start of another program's message, made printable.
inline std::string firstLineOf(std::string_view text)
{
    return printable(text.substr(0, text.find('\n')).substr(0, 300));
}

/// "1,234,567".
std::string withCommas(std::uint64_t number);

/// "1 file", "2,000 files".
std::string counted(std::uint64_t number, std::string_view singular, std::string_view plural = {});

} // namespace arcscope
