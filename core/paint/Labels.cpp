#include "core/paint/Labels.h"

#include "core/paint/Metrics.h"
#include "core/paint/SpatialIndex.h"

#include <cmath>

// A label tries spots along its edge, from both ends inwards. It takes the first that no other edge comes near, since
// only there is it plain whose it is; failing that, the least cluttered. In a thicket it is left to the tooltip.

namespace arcscope {
namespace {

constexpr double spotSpacing = 14;
constexpr std::size_t mostLabels = 3'000;
constexpr std::size_t thicket = 64; ///< pieces of edges whose bounds reach a spot

struct Spot {
    Point point;
    bool level = false; ///< the edge runs more across than up or down
};

/// Up to `count` spots, the first at `skip` from the line's start.
std::vector<Spot> spotsAlong(std::span<const Point> line, double skip, std::size_t count)
{
    std::vector<Spot> spots;
    for (std::size_t i = 1; i < line.size(); ++i) {
        const Point from = line[i - 1];
        const Point to = line[i];
        const double length = distance(from, to);
        while (skip < length && spots.size() < count) {
            spots.push_back({towards(from, to, skip), std::abs(to.x - from.x) > std::abs(to.y - from.y)});
            skip += spotSpacing;
        }
        skip -= length;
    }
    return spots;
}

class Placer {
public:
    explicit Placer(const Picture& picture) : m_picture(picture), m_spots(picture.edges.size() > 1000 ? 2 : 12)
    {
        m_lines.resize(picture.edges.size());
        for (const PictureEdge& edge : picture.edges) {
            if (edge.labelRect)
                m_taken[cellOf(edge.labelRect->centre())].push_back(*edge.labelRect);
        }
    }

    std::optional<Rect> place(EdgeIndex edge)
    {
        std::optional<Rect> best;
        std::size_t least = toleranceOf(m_picture.edges[edge]) + 1;
        for (const auto& [rect, anchor] : candidates(edge)) {
            const auto cost = costOf(edge, rect, anchor);
            if (cost && *cost < least) {
                best = rect;
                least = *cost;
            }
            if (least == 0)
                break;
        }
        if (best)
            m_taken[cellOf(best->centre())].push_back(*best);
        return best;
    }

private:
    using Cell = std::pair<int, int>;

    /// Larger than any label, so that those which touch lie in cells which touch.
    static Cell cellOf(Point point)
    {
        return {static_cast<int>(std::floor(point.x / metrics::labelReach)),
                static_cast<int>(std::floor(point.y / (2 * metrics::labelHeight)))};
    }

    /// The greatest cost that is worth paying. A count which the callee's row repeats is worth less.
    std::size_t toleranceOf(const PictureEdge& edge) const
    {
        if (edge.toRow && m_picture.rows[*edge.toRow].count == edge.source.count)
            return edge.heat < 0.3 ? 0 : 2;
        return edge.heat < 0.3 ? 1 : 3;
    }

    std::vector<std::pair<Rect, Point>> candidates(EdgeIndex edge) const
    {
        const double width = widthOf(m_picture.edges[edge].label, Face::Small);
        const double height = metrics::labelHeight;
        const std::vector<Point>& line = lineOf(edge);
        const auto last =
            spotsAlong(std::vector(line.rbegin(), line.rend()), metrics::arrowLength + 2 + width / 2, m_spots);
        const auto first = spotsAlong(line, 6 + width / 2, m_spots);

        std::vector<std::pair<Rect, Point>> places;
        const auto offer = [&](const Spot& spot) {
            const auto [x, y] = spot.point;
            if (spot.level) {
                places.emplace_back(Rect{x - width / 2, y - height - 2.5, width, height}, spot.point);
                places.emplace_back(Rect{x - width / 2, y + 2.5, width, height}, spot.point);
            } else {
                places.emplace_back(Rect{x + 5, y - height / 2, width, height}, spot.point);
                places.emplace_back(Rect{x - 5 - width, y - height / 2, width, height}, spot.point);
            }
        };
        for (std::size_t i = 0; i < m_spots; ++i) {
            if (i < last.size())
                offer(last[i]);
            if (i < first.size())
                offer(first[i]);
        }
        return places;
    }

    const std::vector<Point>& lineOf(EdgeIndex edge) const
    {
        return m_lines[edge].empty() ? m_lines[edge] = flattened(m_picture.edges[edge].curve) : m_lines[edge];
    }

    bool isTaken(const Rect& rect) const
    {
        const auto [column, row] = cellOf(rect.centre());
        for (int cell = 0; cell < 9; ++cell) {
            const auto found = m_taken.find({column - 1 + cell % 3, row - 1 + cell / 3});
            if (found != m_taken.end() &&
                std::ranges::any_of(found->second, [&](const Rect& other) { return other.grown(1).intersects(rect); }))
                return true;
        }
        return false;
    }

    /// 2 for each edge that the label would cover, and 1 for each that it could be taken to belong to. Empty where it
    /// cannot stand.
    std::optional<std::size_t> costOf(EdgeIndex edge, const Rect& rect, Point anchor) const
    {
        if (isTaken(rect))
            return {};
        const Rect zone = united(rect, Rect{anchor.x, anchor.y}.grown(1)).grown(1);
        if (m_picture.index->isCrowded(zone, thicket))
            return {};
        const Visible near = m_picture.within(zone);
        if (!near.blocks.empty())
            return {};
        std::size_t cost = 0;
        for (const EdgeIndex other : near.edges) {
            const std::vector<Point>& line = lineOf(other);
            if (rect.grown(2).contains(towards(line.back(), line[line.size() - 2], metrics::arrowLength / 2)))
                return {};
            if (crosses(line, other == edge ? rect : rect.grown(1)))
                cost += 2;
            else if (other != edge && crosses(line, zone))
                ++cost;
        }
        return cost;
    }

    const Picture& m_picture;
    std::size_t m_spots;                                     ///< tried from each end
    mutable IdVector<EdgeIndex, std::vector<Point>> m_lines; ///< made on demand
    HashMap<Cell, std::vector<Rect>> m_taken;
};

} // namespace

void placeLabels(Picture& picture, const Job& job)
{
    // A stub's label has one place, just past its tip, where it is drawn over whatever passes there.
    for (PictureEdge& edge : picture.edges) {
        if (edge.stub && !edge.label.empty()) {
            const Point tip = edge.curve.back();
            const Rect rect{tip.x + 2, tip.y - metrics::labelHeight / 2, widthOf(edge.label, Face::Small),
                            metrics::labelHeight};
            if (picture.index->isClearOfBlocks(rect.grown(2))) {
                edge.labelRect = rect;
                picture.bounds = united(picture.bounds, rect);
            }
        }
    }
    if (!picture.profiled)
        return;
    Placer placer(picture);
    for (std::size_t rank = 0; rank < std::min(picture.edges.size(), mostLabels); ++rank) {
        job.throwIfStopped();
        const auto index = static_cast<EdgeIndex>(picture.edges.size() - 1 - rank);
        PictureEdge& edge = picture.edges[index];
        if (!edge.label.empty() && !edge.stub)
            edge.labelRect = placer.place(index);
        if (edge.labelRect)
            picture.bounds = united(picture.bounds, *edge.labelRect);
    }
}

} // namespace arcscope
