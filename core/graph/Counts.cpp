#include "core/graph/Counts.h"

#include <algorithm>
#include <array>
#include <limits>

namespace arcscope {

Count operator+(Count left, Count right)
{
    constexpr auto top = std::numeric_limits<std::uint64_t>::max();
    if (right.value > top - left.value)
        return {top, Basis::Estimated};
    return {left.value + right.value, std::max(left.basis, right.basis)};
}

Time operator+(Time left, Time right)
{
    return {left.amount + right.amount, std::max(left.basis, right.basis)};
}

bool Counts::isStale(NodeId node) const
{
    return std::ranges::binary_search(stale, node);
}

std::span<const Arc> Counts::arcsFrom(NodeId caller) const
{
    return std::ranges::equal_range(arcs, std::optional(caller), {}, &Arc::from);
}

std::string_view nameOf(Basis basis)
{
    return std::array{"measured", "derived", "estimated"}[indexOf(basis)];
}

} // namespace arcscope
