#pragma once

#include "core/facts/Facts.h"

#include <filesystem>
#include <stop_token>

namespace arcscope {

/// The facts of each module in bitcode or textual IR, read by a process of its own. Throws Error, naming `name`.
std::vector<facts::Facts> readBitcode(std::string_view bytes, const std::filesystem::path& name,
                                      const std::stop_token& stop);

} // namespace arcscope
