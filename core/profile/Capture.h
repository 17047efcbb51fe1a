#pragma once

#include "core/profile/Gmon.h"
#include "core/support/Files.h"

#include <optional>

// What comes from a Nios II target in another shape than gmon.out: a terminal's log, or a dump of memory.

namespace arcscope {

/// It searches all the bytes.
bool isCapture(std::string_view bytes);

/// `halTable` is the address of `alt_gmon_data`, if the firmware has one. Throws Error.
Gmon parseCapture(const FileContent& file, std::optional<std::uint64_t> halTable);

} // namespace arcscope
