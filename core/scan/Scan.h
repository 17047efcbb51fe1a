#pragma once

#include "core/facts/Facts.h"

namespace llvm {
class Module;
}

namespace arcscope {

enum class Bodies : std::uint8_t {
    Keep,
    Drop, ///< each body is freed after its scan, which leaves the module fit only to be destroyed
};

/// Bodies that are not yet read are read on the way. Throws Error, with the cause alone, when one is damaged.
/// The first functions of the result are those of the module that are not intrinsics, in order.
facts::Facts scan(llvm::Module& module, Bodies bodies);

/// The encoded facts that an instrumented module carries. They tell what its source was, which its code no longer does.
std::optional<std::string> embeddedFactsOf(const llvm::Module& module);

} // namespace arcscope
