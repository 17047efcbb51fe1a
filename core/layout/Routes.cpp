#include "core/layout/Routes.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>

namespace arcscope::layout {
namespace {

constexpr double arrowRoom = 12;
constexpr double cornerRadius = 6;
constexpr double trackClearance = arrowRoom + cornerRadius;
constexpr double trackSpacing = 6;
constexpr std::size_t trackCount = 6;

class Pen {
public:
    explicit Pen(Point start) : m_points{start} {}

    Point at() const { return m_points.back(); }
    void curveTo(Point first, Point second, Point end) { m_points.insert(m_points.end(), {first, second, end}); }

    void lineTo(Point end)
    {
        const Point start = at();
        const auto along = [&](double part) {
            return Point{std::lerp(start.x, end.x, part), std::lerp(start.y, end.y, part)};
        };
        if (end == start)
            return;
        // A long level stretch is one piece, however many lanes it passes.
        const std::size_t count = m_points.size();
        if (count > 1 && end.y == start.y && m_points[count - 4].y == end.y && m_points[count - 2].y == end.y &&
            (start.x - m_points[count - 4].x) * (end.x - start.x) > 0)
            m_points.back() = end;
        else
            curveTo(along(1.0 / 3), along(2.0 / 3), end);
    }

    void levelTo(double x) { lineTo({x, at().y}); }

    /// Leaves and arrives level.
    void swingTo(Point end)
    {
        if (end.y == at().y)
            return lineTo(end);
        const double middle = (at().x + end.x) / 2;
        curveTo({middle, at().y}, {middle, end.y}, end);
    }

    void turnAround(Point corner, Point end) { curveTo(corner, corner, end); }
    Route finish(Course course) { return {std::move(m_points), course}; }

private:
    std::vector<Point> m_points;
};

/// A stretch of heights.
struct Span {
    double top = 0;
    double bottom = 0;
};

using Tracks = std::array<std::map<double, double>, trackCount>; ///< the bottoms of their spans, by top

/// Takes the innermost free track, or shares the outermost. Returns its distance from the innermost.
double takeTrack(Tracks& tracks, Span span)
{
    const auto isTaken = [&](const std::map<double, double>& spans) {
        const auto below = spans.upper_bound(span.bottom);
        return below != spans.begin() && std::prev(below)->second >= span.top;
    };
    std::size_t track = 0;
    while (track + 1 < trackCount && isTaken(tracks[track]))
        ++track;
    tracks[track].emplace(span.top, span.bottom);
    return static_cast<double>(track) * trackSpacing;
}

class Router {
public:
    Router(const BoxGraph& graph, const Grid& grid, const Tops& tops, const LayoutOptions& options)
        : m_graph(graph), m_grid(grid), m_tops(tops), m_columns(grid.columns)
    {
        for (const BoxId box : graph.boxes.ids()) {
            m_layout.boxes.add({0, tops[cellOf(box)] + options.boxGap / 2});
            double& width = m_columns[columnOf(box)].width;
            width = std::max(width, graph.boxes[box].size.width);
        }
        assignTracks(true);
        assignTracks(false);
        double left = 0;
        for (Column& column : m_columns) {
            column.left = left;
            column.reach = std::max(column.reach, column.width);
            left += std::max(column.width + options.columnGap, column.reach + options.columnGap - arrowRoom);
        }
        for (const BoxId box : graph.boxes.ids())
            m_layout.boxes[box].x = m_columns[columnOf(box)].left;
    }

    Layout finish()
    {
        for (const LinkId id : m_graph.links.ids()) {
            const Link& link = m_graph.links[id];
            m_layout.routes.add(link.from == link.to ? loop(link.from) : isAside(link) ? aside(link) : across(id));
        }
        return std::move(m_layout);
    }

private:
    struct Column {
        double left = 0;
        double width = 0;
        double reach = 0; ///< the width with its tracks
    };

    std::uint32_t columnOf(BoxId box) const { return m_grid.cells[cellOf(box)].column; }
    bool isAside(const Link& link) const { return columnOf(link.from.box) == columnOf(link.to.box); }

    Point leftOf(Port port) const
    {
        const Point corner = m_layout.boxes[port.box];
        return {corner.x, corner.y + m_graph.boxes[port.box].ports[port.index]};
    }

    Point rightOf(Port port) const { return {leftOf(port).x + m_graph.boxes[port.box].size.width, leftOf(port).y}; }

    /// The links from one port share a track: one beside their box if they stay in it, else one beside the column.
    void assignTracks(bool withinBox)
    {
        std::map<Port, Span> spans;
        for (const Link& link : m_graph.links) {
            if (!isAside(link) || withinBox != (link.from.box == link.to.box))
                continue;
            const double start = leftOf(link.from).y;
            const double end = leftOf(link.to).y;
            Span& span = spans.try_emplace(link.from, Span{start, start}).first->second;
            span = {std::min(span.top, end), std::max(span.bottom, end)};
        }
        std::vector<std::pair<Port, Span>> byLength(spans.begin(), spans.end());
        std::ranges::sort(byLength, {}, [](const auto& entry) {
            return std::pair(entry.second.bottom - entry.second.top, entry.first);
        });

        const std::vector<Column> before = m_columns;
        std::vector<Tracks> tracks(withinBox ? m_graph.boxes.size() : m_columns.size());
        for (const auto& [port, span] : byLength) {
            const std::uint32_t column = columnOf(port.box);
            const double innermost =
                withinBox ? m_graph.boxes[port.box].size.width + trackClearance
                          : std::max(before[column].width + trackClearance, before[column].reach + trackSpacing);
            const double x = innermost + takeTrack(tracks[withinBox ? indexOf(port.box) : column], span);
            m_trackPlaces[{port, withinBox}] = x;
            m_columns[column].reach = std::max(m_columns[column].reach, x);
        }
    }

    Route loop(Port port) const
    {
        const auto [x, y] = rightOf(port);
        const double rise = 10;
        const double reach = trackClearance;
        Pen pen({x, y});
        pen.curveTo({x + 2, y - rise}, {x + reach, y - rise * 1.5}, {x + reach, y - rise / 2});
        pen.turnAround({x + reach, y}, {x + arrowRoom, y});
        pen.levelTo(x);
        return pen.finish(Course::Aside);
    }

    Route aside(const Link& link) const
    {
        const Point start = rightOf(link.from);
        const Point end = rightOf(link.to);
        const double x = leftOf(link.from).x + m_trackPlaces.at({link.from, link.from.box == link.to.box});
        const double bend = std::clamp((end.y - start.y) / 2, -cornerRadius, cornerRadius);
        Pen pen(start);
        pen.levelTo(x - cornerRadius);
        pen.turnAround({x, start.y}, {x, start.y + bend});
        pen.lineTo({x, end.y - bend});
        pen.turnAround({x, end.y}, {x - cornerRadius, end.y});
        pen.lineTo(end);
        return pen.finish(Course::Aside);
    }

    Route across(LinkId id) const
    {
        const Link& link = m_graph.links[id];
        const bool forward = columnOf(link.from.box) < columnOf(link.to.box);
        const auto sideOf = [&](std::uint32_t column, bool right) {
            return m_columns[column].left + (right ? m_columns[column].reach : 0);
        };

        Pen pen(forward ? rightOf(link.from) : leftOf(link.from));
        pen.levelTo(sideOf(columnOf(link.from.box), forward));
        for (const CellId lane : m_grid.lanes[id]) {
            const Cell& cell = m_grid.cells[lane];
            pen.swingTo({sideOf(cell.column, !forward), m_tops[lane] + cell.height / 2});
            pen.levelTo(sideOf(cell.column, forward));
        }
        const Point end = forward ? leftOf(link.to) : rightOf(link.to);
        pen.swingTo(
            {forward ? end.x - arrowRoom : std::max(end.x + arrowRoom, sideOf(columnOf(link.to.box), true)), end.y});
        pen.lineTo(end);
        return pen.finish(forward ? Course::Forward : Course::Backward);
    }

    const BoxGraph& m_graph;
    const Grid& m_grid;
    const Tops& m_tops;
    std::vector<Column> m_columns;
    std::map<std::pair<Port, bool>, double> m_trackPlaces; ///< by port and `withinBox`, from the column's left side
    Layout m_layout;
};

} // namespace

Layout drawRoutes(const BoxGraph& graph, const Grid& grid, const Tops& tops, const LayoutOptions& options)
{
    return Router(graph, grid, tops, options).finish();
}

} // namespace arcscope::layout
