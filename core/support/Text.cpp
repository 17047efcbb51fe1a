#include "core/support/Text.h"

#include <fmt/format.h>
#include <llvm/Support/JSON.h>

#include <algorithm>

namespace arcscope {

std::string printable(std::string_view bytes)
{
    // With no early exit, the compiler vectorises this.
    std::uint8_t unusual = 0;
    for (const unsigned char byte : bytes)
        unusual |= static_cast<std::uint8_t>(byte < ' ' || byte > '~');
    if (unusual == 0)
        return std::string(bytes);

    const std::string valid = llvm::json::isUTF8(bytes) ? std::string(bytes) : llvm::json::fixUTF8(bytes);
    std::string text;
    for (std::string_view rest = valid; !rest.empty();) {
        const auto first = static_cast<unsigned char>(rest.front());
        const bool notXml = rest.starts_with("\uFFFE") || rest.starts_with("\uFFFF");
        text += first < ' ' || first == 0x7F || notXml ? "\uFFFD" : rest.substr(0, 1);
        rest.remove_prefix(notXml ? 3 : 1);
    }
    return text;
}

std::string withCommas(std::uint64_t number)
{
    return fmt::format("{}", fmt::group_digits(number));
}

std::string counted(std::uint64_t number, std::string_view singular, std::string_view plural)
{
    if (number != 1 && !plural.empty())
        return fmt::format("{} {}", withCommas(number), plural);
    return fmt::format("{} {}{}", withCommas(number), singular, number == 1 ? "" : "s");
}

} // namespace arcscope
