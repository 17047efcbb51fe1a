#pragma once

#include <cstdint>

namespace arcscope {

/// What the numbers and colours of a picture tell. One that the counts cannot give falls back to `Calls`.
enum class Colouring : std::uint8_t {
    Auto, ///< `Change` where there is a baseline, else `Calls`
    Calls,
    Time,   ///< or other cost, of each function with all that it called
    Change, ///< in calls, against the baseline
};

} // namespace arcscope
