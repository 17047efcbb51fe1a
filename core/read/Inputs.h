#pragma once

#include "core/support/Files.h"

#include <vector>

namespace arcscope {

enum class InputKind : std::uint8_t {
    Bitcode,    ///< or textual IR
    Executable, ///< or a shared library
    Object,
    Other,
};

/// By content alone.
InputKind kindOf(std::string_view bytes);

/// The regular files below a folder, sorted. Hidden files and folders are left out.
std::vector<std::filesystem::path> filesBelow(const std::filesystem::path& folder);

} // namespace arcscope
