#pragma once

#include <string>
#include <string_view>

namespace arcscope {

/// A demangled name in at most `limit` characters. Template arguments become "…" first, the deepest ahead of the
/// others; then parameters; then outer scopes; at last the end is cut.
std::string shortName(std::string_view name, std::size_t limit);

/// A demangled name without template arguments, parameters, qualifiers and anonymous namespaces: "std::vector::at".
std::string bareName(std::string_view name);

} // namespace arcscope
