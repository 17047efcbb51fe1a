#include "core/merge/Sum.h"

#include "core/merge/Observations.h"
#include "core/support/Sorted.h"

namespace arcscope {
namespace {

using arcscope::sumOf;

std::optional<Time> sumOf(std::optional<Time> left, std::optional<Time> right)
{
    constexpr Time untimed{0, Basis::Estimated};
    if (!left && !right)
        return std::nullopt;
    return left.value_or(untimed) + right.value_or(untimed);
}

template <class Id, class T>
IdVector<Id, std::optional<T>> addEach(const IdVector<Id, std::optional<T>>& left,
                                       const IdVector<Id, std::optional<T>>& right)
{
    IdVector<Id, std::optional<T>> sums(std::max(left.size(), right.size()));
    for (const Id id : sums.ids())
        sums[id] = sumOf(left.has(id) ? left[id] : std::nullopt, right.has(id) ? right[id] : std::nullopt);
    return sums;
}

/// Whether the run would have recorded the arc, had it happened.
bool covers(const Counts& run, const Arc& arc)
{
    if (std::ranges::binary_search(run.arcs, std::pair(arc.from, arc.to), {},
                                   [](const Arc& other) { return std::pair(other.from, other.to); }))
        return true;
    const std::optional<Count> entries = run.of(arc.to);
    return entries && entries->basis != Basis::Estimated && !(arc.from && run.isStale(*arc.from));
}

} // namespace

void combineArcs(std::vector<Arc>& arcs)
{
    std::ranges::sort(arcs, {}, [](const Arc& arc) { return std::pair(arc.from, arc.to); });
    std::vector<Arc> combined;
    for (const Arc& arc : arcs) {
        if (!combined.empty() && combined.back().from == arc.from && combined.back().to == arc.to)
            combined.back().count = combined.back().count + arc.count;
        else
            combined.push_back(arc);
    }
    arcs = std::move(combined);
}

Counts sumOf(const Counts& left, const Counts& right)
{
    Counts sum;
    sum.nodes = addEach(left.nodes, right.nodes);
    sum.edges = addEach(left.edges, right.edges);
    // The first unit stands. A run that was timed in another is as one that was not timed.
    sum.timeUnit = left.timed() ? left.timeUnit : right.timeUnit;
    const Counts untimed;
    const Counts& alike = right.timeUnit == sum.timeUnit ? right : untimed;
    sum.selfTimes = addEach(left.selfTimes, alike.selfTimes);
    sum.inclusiveTimes = addEach(left.inclusiveTimes, alike.inclusiveTimes);
    for (const auto& [run, other] : {std::pair(&left, &right), std::pair(&right, &left)}) {
        for (Arc arc : run->arcs) {
            if (!covers(*other, arc))
                arc.count.basis = Basis::Estimated;
            sum.arcs.push_back(arc);
        }
        sum.stale.insert(sum.stale.end(), run->stale.begin(), run->stale.end());
    }
    combineArcs(sum.arcs);
    std::ranges::merge(left.sites, right.sites, std::back_inserter(sum.sites), {}, &SiteCount::key, &SiteCount::key);
    sortUnique(sum.stale);
    return sum;
}

} // namespace arcscope
