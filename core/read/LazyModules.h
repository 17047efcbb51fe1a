#pragma once

#include "core/support/LlvmErrors.h"

#include <llvm/IR/Module.h>

namespace arcscope {

/// For a helper program, before it reads a module.
void configureLlvm(std::vector<const char*> options = {});

/// The modules in bitcode or textual IR, with their bodies not yet read. They are left to the end of the process,
/// which is quicker than freeing them. Throws Error.
std::vector<llvm::Module*> modulesIn(llvm::StringRef bytes);

} // namespace arcscope
