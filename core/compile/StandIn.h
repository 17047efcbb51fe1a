#pragma once

#include "core/compile/Flags.h"

namespace arcscope {

/// The options that make clang read a source as GCC does for a 32-bit processor that LLVM lacks, such as "nios2".
/// The code is never run, so only defines, layouts and names have to agree.
Words standInFor(const std::string& processor, const Flags& flags);

/// With newlib, GCC's int32_t is long where clang's is int, and that shows in mangled names.
Words newlibIntegers();

} // namespace arcscope
