#pragma once

#include <string_view>

namespace arcscope {

// The forms that llvm-profdata writes. We only recognise them, and core/counters has LLVM read them.

bool isIndexedProfile(std::string_view bytes);
bool isTextProfile(std::string_view bytes);

/// The text form that LLVM had for some weeks of 2014, with no hashes.
bool isHashlessTextProfile(std::string_view bytes);

} // namespace arcscope
