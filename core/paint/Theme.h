#pragma once

#include <array>
#include <cstdint>

namespace arcscope {

/// 0xRRGGBB.
enum class Colour : std::uint32_t {};

struct Theme {
    Colour background{};
    Colour block{};
    Colour border{};
    Colour header{};
    Colour abstractHeader{};
    Colour nativeHeader{};
    Colour text{};
    Colour mutedText{};
    Colour fadedText{}; ///< what never ran
    Colour call{};
    Colour hotCall{};
    Colour fewer{};    ///< than in the baseline
    Colour dispatch{}; ///< `implements` and `overrides` edges
    Colour warning{};
    Colour accent{};
    Colour selection{};
    Colour hover{};
    /// From cold to hot. Lightness changes in one direction, so the order is plain without colour vision.
    std::array<Colour, 4> heatRamp{};

    static const Theme& light();
    static const Theme& dark();

    /// The fill for a heat from 0 to 1. `text` can be read on each.
    Colour heat(double level) const;
};

/// `from` at 0, `to` at 1.
Colour mix(Colour from, Colour to, double share);

/// A count's heat, from 0 to 1, which it reaches at `hottest`.
double heatOf(std::uint64_t count, std::uint64_t hottest);

} // namespace arcscope
