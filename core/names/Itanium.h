#pragma once

#include "core/names/Symbols.h"

#include <optional>

/// C++ names, as GCC and clang mangle them.
namespace arcscope::itanium {

std::optional<SourceName> demangle(std::string_view symbol);

/// Where the symbol tells constructor or destructor variants apart: the 2 of `_ZN1AC2Ev`.
std::vector<std::size_t> variantDigits(std::string_view symbol);

} // namespace arcscope::itanium
