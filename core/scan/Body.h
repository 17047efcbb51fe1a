#pragma once

namespace llvm {
class Function;
}

namespace arcscope::scanning {

class Tables;

/// Reads the calls of one function, those that were inlined into it, and the addresses that it takes.
void scanBody(const llvm::Function& function, Tables& tables);

} // namespace arcscope::scanning
