#pragma once

#include "core/graph/Graph.h"

namespace arcscope {

/// The functions that a user's name stands for: one function, or the overloads and template instances of one name.
///
/// The name may be a symbol, or a qualified name with or without its parameters, template arguments and outer
/// scopes. `FILE:NAME` chooses among static functions. The most exact kind of match wins. Throws Error with near
/// names if nothing matches, and with the matches if they are different functions. The result is sorted.
std::vector<NodeId> findFunctions(const Graph& graph, std::string_view name);

/// Like findFunctions, but overloads are ambiguous too.
NodeId findFunction(const Graph& graph, std::string_view name);

} // namespace arcscope
