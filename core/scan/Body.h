#pragma once

#include <string_view>

namespace llvm {
class Function;
}

namespace arcscope::scanning {

class Tables;

/// Reads the calls of one function, those that were inlined into it, and the addresses that it takes.
void scanBody(const llvm::Function& function, Tables& tables);

/// Whether a profiler or a sanitiser added the calls of this function, which the source does not have.
bool isInstrumentation(std::string_view symbol);

} // namespace arcscope::scanning
