#pragma once

#include "core/graph/Program.h"

namespace arcscope::test {

/// A program from a sketch such as "main -> A::f x2; A::f ~> I::g x2; I::g => B::g x2".
///
/// `->` is a direct call and `~>` a virtual one; `=>` leads from an abstract slot to what implements it, and `:>`
/// from a method to what overrides it. `xN` is the edge's count; if any edge has one, the others have 0.
/// What stands before a name's last "::" is its class, and `std::` marks the library.
Program programOf(std::string_view sketch);

/// "3", "~3" for an estimate, or "?".
std::string textOf(std::optional<Count> count);

/// How often the function with that bare name was entered, as textOf writes it.
std::string entriesOf(const Program& program, std::string_view name);

/// "caller 3" for each arc into a function with that bare name, sorted. A caller that was not watched is "-".
std::vector<std::string> callersOf(const Program& program, std::string_view name);

/// The node with that bare name, such as "geo::Square::area". Throws unless there is exactly one.
NodeId nodeNamed(const Graph& graph, std::string_view name);

} // namespace arcscope::test
