#pragma once

#include "core/graph/Graph.h"
#include "core/support/HashMap.h"

namespace arcscope {

/// Goes from names to functions and back. It builds an index at the first question, so one thread asks.
class FunctionNames {
public:
    explicit FunctionNames(const Graph& graph) : m_graph(graph) {}

    /// The functions that a user's name stands for: one function, or the overloads and template instances of one name.
    ///
    /// The name may be a symbol, or a qualified name with or without its parameters, template arguments and outer
    /// scopes. `FILE:NAME` chooses among static functions. The most exact kind of match wins. Throws Error with near
    /// names if nothing matches, and with the matches if they are different functions. The result is sorted.
    std::vector<NodeId> findAll(std::string_view name) const;

    /// Like findAll, but overloads are ambiguous too.
    NodeId find(std::string_view name) const;

    /// Whether anything matches. It spares the search for near names.
    bool knows(std::string_view name) const { return !bestMatches(name).empty(); }

    /// The plainest name under which findAll gives this function alone, in later builds too.
    std::string lastingNameOf(NodeId node) const;

private:
    std::span<const NodeId> withWholeName(std::string_view name) const;
    std::vector<NodeId> bestMatches(std::string_view name) const;

    const Graph& m_graph;
    mutable HashMap<std::string_view, std::vector<NodeId>> m_byName;
};

/// The class with that name, which may lack its outer scopes. Throws Error unless there is exactly one.
ScopeId findClass(const Graph& graph, std::string_view name);

/// A demangled name up to its parameters.
std::string_view withoutParameters(std::string_view name);

/// Whether `tail` is all of `name`, or all that follows a `separator` in it.
bool endsWithPart(std::string_view name, std::string_view tail, std::string_view separator);

} // namespace arcscope
