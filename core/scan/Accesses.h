#pragma once

#include "core/facts/Facts.h"

#include <llvm/ADT/SmallVector.h>

namespace llvm {
class Value;
}

namespace arcscope::scanning {

class Locals;
class Tables;

/// Traces a pointer back to something whose source type is known. There is one access for each way to reach it, and
/// always at least one.
llvm::SmallVector<facts::Access, 1> accessesOf(const llvm::Value* pointer, Locals& locals, Tables& tables);

} // namespace arcscope::scanning
