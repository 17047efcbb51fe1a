// A layered drawing in four phases. Columns: each box gets a column. Grid: each link gets a lane through the columns
// that it crosses. An engine then orders and places each column's boxes and lanes, which is the costly part and the
// one in which engines differ. Routes: the links are drawn along their lanes, so that none can cross a box.

#include "core/layout/Layout.h"

#include "core/layout/Dot.h"
#include "core/layout/Routes.h"

#include <algorithm>
#include <limits>

namespace arcscope {
namespace {

/// Moves the drawing's top to 0, and measures it.
Layout cropped(Layout layout, const BoxGraph& graph)
{
    const auto forEachPoint = [&](const auto& visit) {
        for (const BoxId box : graph.boxes.ids())
            visit(layout.boxes[box], graph.boxes[box].size);
        for (Route& route : layout.routes) {
            for (Point& point : route.points)
                visit(point, Size{});
        }
    };
    double top = std::numeric_limits<double>::infinity();
    forEachPoint([&](Point point, Size) { top = std::min(top, point.y); });
    forEachPoint([&](Point& point, Size size) {
        point.y -= top;
        layout.size = {std::max(layout.size.width, point.x + size.width),
                       std::max(layout.size.height, point.y + size.height)};
    });
    return layout;
}

} // namespace

Layout layOut(const BoxGraph& graph, const LayoutOptions& options, const std::stop_token& stop)
{
    using namespace layout;
    if (graph.boxes.empty())
        return {};
    const Grid grid = buildGrid(graph, assignColumns(graph, options), options);
    const Tops tops = settle(grid, arrangeWithDot(grid, stop), options.page.height);
    return cropped(drawRoutes(graph, grid, tops, options), graph);
}

} // namespace arcscope
