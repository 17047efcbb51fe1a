#pragma once

#include <functional>
#include <string_view>

namespace arcscope {

// For the `main` of a helper program. LLVM trusts what it reads, so a damaged file can crash it. There that costs one
// process.

/// Gives the standard input to `work`, and ends the process. An Error goes to standard error.
[[noreturn]] void runAsHelper(const std::function<void(std::string_view)>& work);

/// Ends the process after `work`, without freeing anything. An Error goes to standard error.
[[noreturn]] void endWith(const std::function<void()>& work);

} // namespace arcscope
