#include "core/paint/Theme.h"

#include <algorithm>
#include <cmath>

namespace arcscope {

const Theme& Theme::light()
{
    static constexpr Theme theme{
        .background = Colour{0xfafbfd},
        .block = Colour{0xffffff},
        .border = Colour{0xa3adbd},
        .header = Colour{0xe6ebf5},
        .abstractHeader = Colour{0xe2f1ea},
        .nativeHeader = Colour{0xf1f2f4},
        .text = Colour{0x1c2330},
        .mutedText = Colour{0x626c7c},
        .fadedText = Colour{0x98a0ad},
        .call = Colour{0x64718a},
        .hotCall = Colour{0xd9600f},
        .fewer = Colour{0x1f78c8},
        .dispatch = Colour{0x16876a},
        .warning = Colour{0xb0307c},
        .accent = Colour{0x2563eb},
        .selection = Colour{0xdbe7ff},
        .hover = Colour{0xeef3fd},
        .heatRamp = {Colour{0xfff5dc}, Colour{0xffe2a3}, Colour{0xfdbd73}, Colour{0xf6914a}},
    };
    return theme;
}

const Theme& Theme::dark()
{
    static constexpr Theme theme{
        .background = Colour{0x15181e},
        .block = Colour{0x1f242d},
        .border = Colour{0x4d576a},
        .header = Colour{0x2c3545},
        .abstractHeader = Colour{0x223c36},
        .nativeHeader = Colour{0x272b33},
        .text = Colour{0xeceff4},
        .mutedText = Colour{0x9da8b9},
        .fadedText = Colour{0x6c7686},
        .call = Colour{0x8593ad},
        .hotCall = Colour{0xffa052},
        .fewer = Colour{0x4aa3ee},
        .dispatch = Colour{0x45c4a0},
        .warning = Colour{0xf08ac4},
        .accent = Colour{0x6ea3ff},
        .selection = Colour{0x263d66},
        .hover = Colour{0x283142},
        .heatRamp = {Colour{0x38342c}, Colour{0x5a4624}, Colour{0x844f1a}, Colour{0xb2500d}},
    };
    return theme;
}

Colour Theme::heat(double level) const
{
    const double position = std::clamp(level, 0.0, 1.0) * static_cast<double>(heatRamp.size() - 1);
    const auto step = std::min(static_cast<std::size_t>(position), heatRamp.size() - 2);
    return mix(heatRamp[step], heatRamp[step + 1], position - static_cast<double>(step));
}

Colour mix(Colour from, Colour to, double share)
{
    std::uint32_t mixed = 0;
    for (const unsigned shift : {0U, 8U, 16U}) {
        const auto channel = [shift](Colour colour) { return static_cast<std::uint32_t>(colour) >> shift & 0xffU; };
        mixed |= static_cast<std::uint32_t>(std::lround(std::lerp(channel(from), channel(to), share))) << shift;
    }
    return Colour{mixed};
}

double heatOf(std::uint64_t count, std::uint64_t hottest)
{
    // In a run where nothing was called more often than this, nothing looks hot.
    constexpr std::uint64_t leastHot = 20;
    if (count == 0)
        return 0;
    const auto value = static_cast<double>(count);
    const auto top = static_cast<double>(std::max({count, hottest, leastHot}));
    // The logarithm tells small counts apart, and the root large ones.
    return 0.6 * std::log(value) / std::log(top) + 0.4 * std::sqrt(value / top);
}

} // namespace arcscope
