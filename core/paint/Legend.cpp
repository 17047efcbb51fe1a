#include "core/paint/Legend.h"

#include "core/paint/Lines.h"
#include "core/paint/Metrics.h"

namespace arcscope {
namespace {

constexpr double lineHeight = 20;
constexpr double entryGap = 20;
constexpr double sampleGap = 6;
constexpr double arrowSample = 36;
constexpr double heatStep = 9;
constexpr std::string_view abstractSample = "f()";

} // namespace

Legend::Legend(const Picture& picture)
{
    const auto anyRow = [&](auto test) { return std::ranges::any_of(picture.rows, test); };
    const auto anyCount = [&](auto test) {
        return anyRow([&](const PictureRow& row) { return row.count && test(*row.count); }) ||
               std::ranges::any_of(picture.edges, [&](const PictureEdge& edge) {
                   return edge.source.count && test(*edge.source.count);
               });
    };
    const auto offerLine = [&](EdgeStyle style, std::string_view text) {
        if (std::ranges::find(picture.edges, style, &PictureEdge::style) != picture.edges.end())
            m_entries.push_back({Mark::Line, text, style});
    };

    offerLine(EdgeStyle::Calls, "calls");
    offerLine(EdgeStyle::Implements, "implements");
    offerLine(EdgeStyle::Overrides, "overrides");
    offerLine(EdgeStyle::ThroughHidden, "through hidden code");
    offerLine(EdgeStyle::Unexplained, "seen only at run time");
    if (anyCount([](Count count) { return isExactlyZero(count); }))
        m_entries.push_back({Mark::FadedLine, "never ran"});
    if (anyCount([](Count count) { return count.value > 0; }))
        m_entries.push_back({Mark::Heat, picture.colouring == Colouring::Time     ? "little to much time"
                                         : picture.colouring == Colouring::Change ? "more calls than before"
                                                                                  : "few to many calls"});
    if (picture.colouring == Colouring::Change)
        m_entries.push_back({Mark::Fewer, "fewer"});
    if (!picture.stubsInto.empty())
        m_entries.push_back({Mark::Stub, "stubs lead here"});
    if (anyCount([](Count count) { return count.basis == Basis::Estimated; }))
        m_entries.push_back({Mark::Estimate, "estimate"});
    if (anyRow(&PictureRow::abstract))
        m_entries.push_back({Mark::Abstract, "abstract"});
    if (anyRow([](const PictureRow& row) { return row.selfCall.has_value(); }))
        m_entries.push_back({Mark::Recursive, "calls itself"});
    if (anyRow(&PictureRow::native))
        m_entries.push_back({Mark::Native, "defined elsewhere"});
}

double Legend::sampleWidth(Mark mark)
{
    switch (mark) {
    case Mark::Line:
    case Mark::FadedLine: return arrowSample;
    case Mark::Heat: return 4 * heatStep;
    case Mark::Abstract: return widthOf(abstractSample, Face::AbstractRow);
    default: break;
    }
    return 9;
}

void Legend::drawSample(Surface& surface, const Theme& theme, const Entry& entry, Point start)
{
    switch (entry.mark) {
    case Mark::Line:
    case Mark::FadedLine: {
        const Point end{start.x + arrowSample, start.y};
        drawArrow(surface, std::array{start, start, end, end}, entry.style,
                  strokeOf(entry.style, 0.3, entry.mark == Mark::FadedLine, theme), theme);
        break;
    }
    case Mark::Heat:
        for (const Colour colour : theme.heatRamp) {
            surface.fill({start.x, start.y - 5, heatStep - 1, 10}, 2, colour);
            start.x += heatStep;
        }
        break;
    case Mark::Fewer: surface.fill({start.x, start.y - 5, heatStep, 10}, 2, mix(theme.block, theme.fewer, 0.55)); break;
    case Mark::Stub: surface.outline({start.x, start.y - 3.5, 7, 7}, 3.5, {theme.call, 1.4}); break;
    case Mark::Abstract: surface.text(start, abstractSample, Face::AbstractRow, theme.text); break;
    case Mark::Native: surface.text(start, metrics::nativeMark, Face::Row, theme.text); break;
    case Mark::Recursive: surface.text(start, metrics::recursionMark, Face::Row, theme.text); break;
    case Mark::Estimate: surface.text(start, "~", Face::Row, theme.text); break;
    }
}

std::vector<Rect> Legend::flow(double width) const
{
    std::vector<Rect> places;
    Point next;
    for (const Entry& entry : m_entries) {
        const double needed = sampleWidth(entry.mark) + sampleGap + widthOf(entry.text, Face::Number);
        if (next.x > 0 && next.x + needed > width)
            next = {0, next.y + lineHeight};
        places.push_back({next.x, next.y, needed, lineHeight});
        next.x += needed + entryGap;
    }
    return places;
}

Size Legend::sizeWithin(double width) const
{
    Rect all;
    for (const Rect& place : flow(width))
        all = united(all, place);
    return {all.width, all.height};
}

void Legend::draw(Surface& surface, const Theme& theme, Point corner, double width) const
{
    surface.beginGroup([] { return Group{"legend", "legend", "Legend"}; });
    const auto places = flow(width);
    for (std::size_t i = 0; i < places.size(); ++i) {
        const Point start{corner.x + places[i].x, corner.y + places[i].centre().y};
        drawSample(surface, theme, m_entries[i], start);
        surface.text({start.x + sampleWidth(m_entries[i].mark) + sampleGap, start.y}, m_entries[i].text, Face::Number,
                     theme.mutedText);
    }
    surface.endGroup();
}

} // namespace arcscope
