#pragma once

#include "core/facts/Facts.h"

#include <string_view>

namespace arcscope::facts {

/// The ELF section in which `arcscope-cc` keeps the facts of each module, one after another.
inline constexpr std::string_view sectionName = ".arcscope.facts";

enum class Packing : std::uint8_t { Plain, Zstd };

/// Facts as bytes: a magic number, a version, the packing, a checksum and the length, then the fields.
std::string encode(const Facts& facts, Packing packing = Packing::Plain);

/// Takes one module's facts off the front of `bytes`. Throws Error, with the cause alone, when they are damaged or
/// of an unknown version. Every id in the result is valid.
Facts decode(std::string_view& bytes);

/// The encoded facts of each module in a row of them, which may have zeros between. A damaged rest is the last.
std::vector<std::string_view> split(std::string_view bytes);

} // namespace arcscope::facts
