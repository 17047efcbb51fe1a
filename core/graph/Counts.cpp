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

std::optional<Count> ifKnown(Count count)
{
    return count == unrecorded ? std::nullopt : std::optional(count);
}

std::optional<Count> sumOf(std::optional<Count> left, std::optional<Count> right)
{
    return ifKnown(left.value_or(unrecorded) + right.value_or(unrecorded));
}

Time operator+(Time left, Time right)
{
    return {left.amount + right.amount, std::max(left.basis, right.basis)};
}

std::optional<Count> Counts::at(const Graph& graph, EdgeId edge, Position line) const
{
    const std::optional<Count> whole = of(edge);
    const auto& places = graph.edges[edge].sites;
    if (!whole || whole->value == 0 || std::ranges::count(places, line, &CallSite::position) == std::ssize(places))
        return whole;
    Count told;
    Count here;
    for (const SiteCount& site : std::ranges::equal_range(sites, edge, {}, &SiteCount::edge)) {
        told = told + site.count;
        here = site.position == line ? here + site.count : here;
    }
    return told.value == whole->value ? std::optional(here + Count{0, whole->basis}) : std::nullopt;
}

bool Counts::isStale(NodeId node) const
{
    return std::ranges::binary_search(stale, node);
}

std::span<const Arc> Counts::arcsFrom(NodeId caller) const
{
    return std::ranges::equal_range(arcs, std::optional(caller), {}, &Arc::from);
}

std::optional<Count> Counts::between(NodeId caller, NodeId callee) const
{
    const auto found = std::ranges::equal_range(arcsFrom(caller), callee, {}, &Arc::to);
    return found.empty() ? std::nullopt : std::optional(found.front().count);
}

std::string_view nameOf(Basis basis)
{
    return std::array{"measured", "derived", "estimated"}[indexOf(basis)];
}

} // namespace arcscope
