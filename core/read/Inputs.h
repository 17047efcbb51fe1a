#pragma once

#include "core/support/Files.h"

#include <vector>

namespace arcscope {

enum class InputKind : std::uint8_t {
    Bitcode,    ///< or textual IR
    Executable, ///< or a shared library
    Object,
    Archive,
    Other,
};

/// By content alone.
InputKind kindOf(std::string_view bytes);

/// Sorted. It leaves out hidden files, and the trial programs with which build systems probe a compiler.
std::vector<std::filesystem::path> filesBelow(const std::filesystem::path& folder);

} // namespace arcscope
