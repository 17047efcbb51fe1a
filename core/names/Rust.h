#pragma once

#include "core/names/Symbols.h"

#include <optional>

/// Rust names, in both of rustc's manglings.
namespace arcscope::rust {

bool isMangled(std::string_view symbol);

/// A trait's method goes under the type that implements it: `<app::Dog as app::Pet>::name` is "app::Dog::name".
std::optional<SourceName> demangle(std::string_view symbol);

} // namespace arcscope::rust
