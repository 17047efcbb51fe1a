#pragma once

#include "core/support/LlvmErrors.h"

#include <llvm/IR/Module.h>

#include <functional>

// For the helper programs that read bitcode. LLVM trusts what it reads, so a damaged file can crash it. There that
// costs one process.

namespace arcscope {

/// Gives the standard input to `work`, and ends the process. An Error goes to standard error.
[[noreturn]] void runAsHelper(std::vector<const char*> llvmOptions, const std::function<void(llvm::StringRef)>& work);

/// Ends the process after `work`, without freeing anything. An Error goes to standard error.
[[noreturn]] void endWith(const std::function<void()>& work);

/// The modules in bitcode or textual IR, with their bodies not yet read. They are left to the end of the process,
/// which is quicker than freeing them. Throws Error.
std::vector<llvm::Module*> modulesIn(llvm::StringRef bytes);

} // namespace arcscope
