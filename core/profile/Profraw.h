#pragma once

#include "core/facts/Counters.h"
#include "core/support/Files.h"

// The profiles of -fprofile-instr-generate and -fprofile-generate.

namespace arcscope {

bool isRawProfile(std::string_view bytes);
/// Versions 1 to 11, of any width and byte order, with all the profiles that the file holds. Throws Error.
facts::CounterProfile parseRawProfile(const FileContent& file);

} // namespace arcscope
