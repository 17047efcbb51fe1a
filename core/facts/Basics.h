#pragma once

#include "core/support/Id.h"

#include <cstdint>
#include <optional>

namespace arcscope::facts {

enum class FunctionId : std::uint32_t {};
enum class PathId : std::uint32_t {};

struct Location {
    std::optional<PathId> file;
    std::uint32_t line = 0;

    auto operator<=>(const Location&) const = default;
};

} // namespace arcscope::facts
