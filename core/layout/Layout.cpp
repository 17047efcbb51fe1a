// A layered drawing in four phases. Columns: each box gets a column. Grid: each link gets a lane through the columns
// that it crosses. An engine then orders and places each column's boxes and lanes, which is the costly part and the
// one in which engines differ. Routes: the links are drawn along their lanes, so that none can cross a box.
//
// As a graph grows, first the links to hubs become stubs, then each group gets a band of its own, and at last the
// drawing falls into an atlas of parts.

#include "core/layout/Layout.h"

#include "core/layout/Atlas.h"
#include "core/layout/Dot.h"
#include "core/layout/Layered.h"
#include "core/layout/Routes.h"
#include "core/support/HashMap.h"
#include "core/support/Job.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <span>

namespace arcscope {
namespace {

using namespace layout;

constexpr std::size_t mostLinksWithoutStubs = 150;
constexpr std::size_t leastHubCallers = 10; ///< boxes
constexpr std::size_t mostBoxesWithoutBands = 200;
constexpr std::size_t mostBoxesInOnePiece = 2000;
constexpr std::size_t mostLanes = 20'000;
constexpr std::uint32_t longestCrowdedLink = 5; ///< columns, where there would be more lanes
constexpr std::size_t mostPiecesWorthDot = 40;
constexpr double stubLength = 16;

/// The graph with only the links that `keep` accepts.
template <class Keep> Part partOf(const BoxGraph& graph, Keep keep)
{
    Part part{{graph.boxes}};
    for (const LinkId id : graph.links.ids()) {
        if (keep(graph.links[id])) {
            part.links.add(id);
            part.graph.links.add(graph.links[id]);
        }
    }
    return part;
}

/// The other links have no route.
Layout forAllLinks(Layout layout, const Part& part, const BoxGraph& whole)
{
    IdVector<LinkId, Route> routes(whole.links.size());
    for (const LinkId link : part.links.ids())
        routes[part.links[link]] = std::move(layout.routes[link]);
    layout.routes = std::move(routes);
    return layout;
}

/// Moves the drawing's top to 0, and measures it.
Layout cropped(Layout layout, const BoxGraph& graph)
{
    const auto forEachPoint = [&](const auto& visit) {
        for (const BoxId box : graph.boxes.ids())
            visit(layout.boxes[box], graph.boxes[box].size);
        for (Frame& frame : layout.frames)
            visit(frame.corner, frame.size);
        for (Route& route : layout.routes) {
            for (Point& point : route.points)
                visit(point, Size{});
        }
    };
    Point least{HUGE_VAL, HUGE_VAL};
    forEachPoint([&](Point point, Size) { least = {std::min(least.x, point.x), std::min(least.y, point.y)}; });
    forEachPoint([&](Point& point, Size size) {
        point = {point.x - least.x, point.y - least.y};
        layout.size = {std::max(layout.size.width, point.x + size.width),
                       std::max(layout.size.height, point.y + size.height)};
    });
    return layout;
}

Tops arrange(const Grid& grid, const LayoutOptions& options, const std::stop_token& stop)
{
    const auto withDot = [&] { return settle(grid, arrangeWithDot(grid, stop), options.page.height); };
    if (options.engine == Engine::Dot)
        return withDot();
    const Ties ties = tiesOf(grid);
    Tops ours = settle(grid, placeCells(grid, ties, orderCells(grid, ties, stop)), options.page.height);
    const bool isFresh = std::ranges::none_of(grid.cells, [](const Cell& cell) { return cell.formerTop.has_value(); });
    if (options.engine == Engine::Layered || grid.pieces.size() > mostPiecesWorthDot || !isFresh ||
        crossingsOf(grid, ties, ours) == 0)
        return ours;
    Tops theirs = withDot();
    return crossingsOf(grid, ties, theirs) < crossingsOf(grid, ties, ours) ? theirs : ours;
}

/// Each group is arranged alone, below the one before it.
Tops arrangeInBands(const Grid& grid, const LayoutOptions& options, const std::stop_token& stop)
{
    std::map<GroupId, Grid> bands;
    IdVector<CellId, CellId> inBand;
    for (const Cell& cell : grid.cells)
        inBand.add(bands.try_emplace(cell.group, Grid{grid.columns}).first->second.cells.add(cell));
    for (const Piece& piece : grid.pieces) {
        if (const GroupId group = grid.cells[piece.from].group; group == grid.cells[piece.to].group)
            bands.at(group).pieces.push_back(
                {inBand[piece.from], inBand[piece.to], piece.fromOffset, piece.toOffset, piece.weight});
    }
    std::map<GroupId, Tops> arranged;
    double free = 0;
    for (const auto& [group, band] : bands) {
        Tops& tops = arranged[group] = arrange(band, {options.engine, options.columnGap, options.boxGap, {}}, stop);
        const double start = free;
        for (const CellId cell : band.cells.ids())
            free = std::max(free, (tops[cell] += start) + band.cells[cell].height + 2.5 * frameMargin);
    }
    Tops tops;
    for (const CellId cell : grid.cells.ids())
        tops.add(arranged[grid.cells[cell].group][inBand[cell]]);
    return tops;
}

std::vector<Frame> framesAround(const Layout& layout, const BoxGraph& graph)
{
    std::map<GroupId, std::pair<Point, Point>> corners;
    for (const BoxId id : graph.boxes.ids()) {
        const Point at = layout.boxes[id];
        const Box& box = graph.boxes[id];
        auto& [least, most] = corners.try_emplace(box.group, at, at).first->second;
        least = {std::min(least.x, at.x), std::min(least.y, at.y)};
        most = {std::max(most.x, at.x + box.size.width), std::max(most.y, at.y + box.size.height)};
    }
    std::vector<Frame> frames;
    for (const auto& [group, ends] : corners) {
        const auto [least, most] = ends;
        frames.push_back({group,
                          {least.x - frameMargin, least.y - frameMargin},
                          {most.x - least.x + 2 * frameMargin, most.y - least.y + 2 * frameMargin}});
    }
    return frames;
}

Layout layOutInOnePiece(const BoxGraph& whole, const LayoutOptions& options, const std::stop_token& stop)
{
    const Columns columns = assignColumns(whole, options);
    const auto spanOf = [&](const Link& link) {
        const auto [first, last] = std::minmax(columns.columnOf[link.from.box], columns.columnOf[link.to.box]);
        return last - first;
    };
    IdVector<BoxId, std::size_t> lanes(whole.boxes.size());
    for (const Link& link : whole.links)
        lanes[link.to.box] = std::max<std::size_t>(lanes[link.to.box], spanOf(link));
    const bool crowded = std::reduce(lanes.begin(), lanes.end()) > mostLanes;
    const Part part = partOf(whole, [&](const Link& link) { return !crowded || spanOf(link) <= longestCrowdedLink; });

    const BoxGraph& graph = part.graph;
    const Grid grid = buildGrid(graph, columns, options);
    const bool banded = graph.boxes.size() > mostBoxesWithoutBands &&
                        std::ranges::adjacent_find(graph.boxes, std::not_equal_to(), &Box::group) != graph.boxes.end();
    const Tops tops = banded ? arrangeInBands(grid, options, stop) : arrange(grid, options, stop);
    Layout layout = drawRoutes(graph, grid, tops, options);
    layout.crossings = graph.links.size() > 1 ? crossingsOf(grid, tiesOf(grid), tops) : 0;
    if (banded)
        layout.frames = framesAround(layout, graph);
    return forAllLinks(cropped(std::move(layout), graph), part, whole);
}

Part withoutLinksToHubs(const BoxGraph& graph)
{
    HashSet<std::tuple<BoxId, std::uint32_t, BoxId>> seen;
    HashMap<std::pair<BoxId, std::uint32_t>, std::size_t> callers;
    for (const Link& link :
         graph.links.size() > mostLinksWithoutStubs ? std::span(graph.links) : std::span<const Link>())
        callers[{link.to.box, link.to.index}] +=
            seen.insert({link.to.box, link.to.index, link.from.box}).second ? 1 : 0;

    return partOf(graph, [&](const Link& link) {
        const auto found = callers.find({link.to.box, link.to.index});
        return found == callers.end() || found->second < leastHubCallers || graph.boxes[link.to.box].isSubject;
    });
}

} // namespace

Layout layOut(const BoxGraph& graph, const LayoutOptions& options, const std::stop_token& stop)
{
    if (graph.boxes.empty())
        return {};
    const Part part = withoutLinksToHubs(graph);
    LayoutOptions quick = options;
    if (graph.boxes.size() > mostBoxesWithoutBands && options.engine == Engine::Auto)
        quick.engine = Engine::Layered;
    const auto inOnePiece = [&](const BoxGraph& piece) {
        Job{stop}.throwIfStopped();
        return layOutInOnePiece(
            piece,
            piece.links.empty() ? LayoutOptions{Engine::Layered, quick.columnGap, quick.boxGap, quick.page} : quick,
            stop);
    };
    Layout layout = forAllLinks(graph.boxes.size() > mostBoxesInOnePiece ? layOutAsAtlas(part.graph, inOnePiece)
                                                                         : inOnePiece(part.graph),
                                part, graph);

    for (const LinkId id : graph.links.ids()) {
        if (!layout.routes[id].points.empty())
            continue;
        const Port from = graph.links[id].from;
        const Point start{layout.boxes[from.box].x + graph.boxes[from.box].size.width,
                          layout.boxes[from.box].y + graph.boxes[from.box].ports[from.index]};
        const Point end{start.x + stubLength, start.y};
        layout.routes[id] = {{start, start, end, end}, Course::Stub};
        layout.size.width = std::max(layout.size.width, end.x);
    }
    return layout;
}

} // namespace arcscope
