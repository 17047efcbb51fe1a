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

/// The plainest name under which findFunctions gives this function alone, in later builds too.
std::string lastingNameOf(const Graph& graph, NodeId node);

/// The class with that name, which may lack its outer scopes. Throws Error unless there is exactly one.
ScopeId findClass(const Graph& graph, std::string_view name);

/// A demangled name up to its parameters.
std::string_view withoutParameters(std::string_view name);

/// Whether `tail` is all of `name`, or all that follows a `separator` in it.
bool endsWithPart(std::string_view name, std::string_view tail, std::string_view separator);

} // namespace arcscope
