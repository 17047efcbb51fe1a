#pragma once

#include "core/support/Files.h"

#include <vector>

namespace arcscope {

/// The shared libraries that an executable or a library names, found as the dynamic linker would find them, or else
/// beside it. Those that cannot be found are left out. Nothing is run.
std::vector<std::filesystem::path> librariesOf(const FileContent& executable);

} // namespace arcscope
