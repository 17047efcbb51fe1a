#include "core/paint/Figures.h"

#include "core/paint/Theme.h"
#include "core/paint/Type.h"
#include "core/support/Text.h"

#include <fmt/format.h>

namespace arcscope {
namespace {

struct Change {
    Count size;
    Trend trend = Trend::None;

    std::string text() const
    {
        return trend == Trend::None ? "=" : (trend == Trend::More ? "+" : "−") + shortCount(size);
    }
};

std::optional<Change> changeOf(std::optional<Count> before, std::optional<Count> after)
{
    if (!before || !after)
        return std::nullopt;
    const auto [low, high] = std::minmax(before->value, after->value);
    return Change{{high - low, std::max(before->basis, after->basis)},
                  low == high            ? Trend::None
                  : high == after->value ? Trend::More
                                         : Trend::Fewer};
}

} // namespace

Figures::Figures(const Counts& counts, const PictureOptions& options)
    : m_counts(counts), m_baseline(options.baseline), m_colouring(Colouring::Calls)
{
    if (options.colouring == Colouring::Time && counts.timed())
        m_colouring = Colouring::Time;
    else if (m_baseline && (options.colouring == Colouring::Auto || options.colouring == Colouring::Change))
        m_colouring = Colouring::Change;
}

bool Figures::neverRan(NodeId node) const
{
    return isExactlyZero(m_counts.of(node)) &&
           (m_colouring != Colouring::Change || isExactlyZero(m_baseline->of(node)));
}

std::string Figures::textOf(Time time) const
{
    const std::string_view mark = time.basis == Basis::Estimated ? "~" : "";
    if (!m_counts.inSeconds())
        return shortCount({static_cast<std::uint64_t>(time.amount), time.basis});
    return time.amount < 0.9995 ? fmt::format("{}{:.3g} ms", mark, 1000 * time.amount)
                                : fmt::format("{}{:.{}f} s", mark, time.amount, time.amount < 100 ? 2 : 0);
}

void Figures::describe(PictureRow& row) const
{
    row.count = m_counts.of(row.node);
    row.faded = neverRan(row.node);
    const auto total = m_counts.inclusiveTime(row.node);
    if (const auto own = m_counts.selfTime(row.node); own && total)
        row.details += fmt::format("\n{} in all, {} of its own{}", textOf(*total), textOf(*own),
                                   m_counts.inSeconds() ? "" : " (" + m_counts.timeUnit + ')');
    if (const auto before = m_baseline ? m_baseline->of(row.node) : std::nullopt)
        row.details += "\nIn the baseline: " + counted(before->value, "call");

    if (m_counts.isStale(row.node)) {
        row.figure = "stale";
    } else if (m_colouring == Colouring::Time) {
        row.figure = total ? textOf(*total) : "";
    } else if (m_colouring == Colouring::Calls) {
        row.figure = row.count ? shortCount(*row.count) : "";
    } else if (const auto change = changeOf(m_baseline->of(row.node), row.count)) {
        row.figure = change->text();
        row.trend = change->trend;
    }
}

double Figures::sizeOf(NodeId node) const
{
    if (m_colouring == Colouring::Time)
        return m_counts.inclusiveTime(node).value_or(Time{}).amount;
    const Count count = m_colouring == Colouring::Calls
                            ? m_counts.of(node).value_or(Count{})
                            : changeOf(m_baseline->of(node), m_counts.of(node)).value_or(Change{}).size;
    return static_cast<double>(count.value);
}

void Figures::heat(Picture& picture) const
{
    const bool compares = m_colouring == Colouring::Change;
    const auto changeAlong = [](const PictureEdge& edge) {
        return changeOf(edge.source.baselineCount, edge.source.count);
    };
    const auto callsAlong = [&](const PictureEdge& edge) {
        return (compares ? changeAlong(edge).value_or(Change{}).size : edge.source.count.value_or(Count{})).value;
    };
    const auto whole = [](double size) { return size < 0x1p64 ? static_cast<std::uint64_t>(size) : UINT64_MAX; };
    double largest = 0;
    for (const auto& [node, place] : picture.places)
        largest = std::max(largest, sizeOf(node));
    std::uint64_t hottest = m_colouring == Colouring::Time ? 0 : whole(largest);
    for (const PictureEdge& edge : picture.edges)
        hottest = std::max(hottest, callsAlong(edge));

    for (const auto& [node, place] : picture.places) {
        const double size = sizeOf(node);
        const double heat = m_colouring != Colouring::Time ? heatOf(whole(size), hottest)
                            : size > 0                     ? size / largest
                                                           : 0;
        picture.blocks[place.block].heat = std::max(picture.blocks[place.block].heat, heat);
        if (place.part == Hit::Part::Row)
            picture.rows[place.row].heat = heat;
    }
    for (PictureEdge& edge : picture.edges) {
        edge.heat = heatOf(callsAlong(edge), hottest);
        if (!compares) {
            edge.label = timesLabel(edge.source.count);
        } else if (const auto change = changeAlong(edge); change && change->trend != Trend::None) {
            edge.trend = change->trend;
            edge.label = (isExactlyZero(edge.source.baselineCount) ? "new "
                          : isExactlyZero(edge.source.count)       ? "gone "
                                                                   : "") +
                         change->text();
        }
    }
}

} // namespace arcscope
