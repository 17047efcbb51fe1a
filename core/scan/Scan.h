#pragma once

#include "core/facts/Parts.h"

#include <memory>

namespace llvm {
class Module;
}

namespace arcscope {

namespace scanning {
class Tables;
}

enum class Bodies : std::uint8_t {
    Keep,
    Drop, ///< each body is freed after its scan, which leaves the module fit only to be destroyed
};

/// Gets the facts of a module. What is not yet read is read on the way, and damage throws Error with the cause alone.
/// The first functions of the facts are those of the module that are not intrinsics, in order.
class Scanner {
public:
    /// Scans all but the bodies.
    explicit Scanner(llvm::Module& module);
    ~Scanner();

    facts::Facts& facts() { return m_facts; }

    /// Ranges that hold equally many bodies, and together all.
    std::vector<facts::FunctionRange> divide(std::size_t parts) const;
    void scanBodies(facts::FunctionRange range, Bodies bodies);

private:
    llvm::Module& m_module;
    facts::Facts m_facts;
    std::unique_ptr<scanning::Tables> m_tables;
};

/// The whole of a module at once.
facts::Facts scan(llvm::Module& module, Bodies bodies);

/// The encoded facts that an instrumented module carries. They tell what its source was, which its code no longer does.
std::optional<std::string> embeddedFactsOf(const llvm::Module& module);

} // namespace arcscope
