#pragma once

#include "core/graph/Graph.h"

namespace arcscope {

/// A function that a profile or an executable knows, and the bitcode does not.
struct OutsideFunction {
    std::string symbol; ///< or a name that is demangled already
    std::optional<SourceFile> file;
    std::uint32_t line = 0;
    bool native = true; ///< false when it is the program's own, and only its bitcode is missing
};

/// Appends a node for each function, named and scoped like any other, and returns their ids.
std::vector<NodeId> addFunctions(Graph& graph, std::span<const OutsideFunction> functions);

} // namespace arcscope
