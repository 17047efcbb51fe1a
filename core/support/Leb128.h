#pragma once

#include <llvm/ADT/StringRef.h>
#include <llvm/Support/LEB128.h>

#include <optional>
#include <string_view>

namespace arcscope {

/// Takes an unsigned LEB128 off the front of `bytes`. Empty when it is cut short or passes 64 bits.
inline std::optional<std::uint64_t> takeLeb128(std::string_view& bytes)
{
    constexpr std::size_t longest = 10; // on more, LLVM shifts past the width of the number
    const llvm::StringRef digits = bytes.substr(0, longest);
    unsigned length = 0;
    const char* fault = nullptr;
    const std::uint64_t value = llvm::decodeULEB128(digits.bytes_begin(), &length, digits.bytes_end(), &fault);
    if (fault)
        return std::nullopt;
    bytes.remove_prefix(length);
    return value;
}

} // namespace arcscope
