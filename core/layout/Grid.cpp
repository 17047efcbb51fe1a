#include "core/layout/Grid.h"

#include "core/support/HashMap.h"

#include <algorithm>

#include <tuple>

namespace arcscope::layout {
namespace {

constexpr double laneHeight = 8;
constexpr std::size_t mostLinksWithOwnLanes = 400;

/// A point where a link meets a cell.
struct Stop {
    CellId cell{};
    double offset = 0;

    auto operator<=>(const Stop&) const = default;
};

} // namespace

Grid buildGrid(const BoxGraph& graph, const Columns& columns, const LayoutOptions& options)
{
    Grid grid{.columns = columns.count};
    for (const BoxId box : graph.boxes.ids())
        grid.cells.add({columns.columnOf[box], graph.boxes[box].size.height + options.boxGap, graph.boxes[box].group,
                        graph.boxes[box].formerTop});
    IdVector<BoxId, std::size_t> place(graph.boxes.size());
    for (std::size_t index = 0; index < columns.order.size(); ++index)
        place[columns.order[index]] = index;

    const bool large = graph.links.size() > mostLinksWithOwnLanes;
    const auto middleOf = [&](CellId cell) { return Stop{cell, grid.cells[cell].height / 2}; };
    const auto stopAt = [&](Port port) {
        const double offset = graph.boxes[port.box].ports[port.index] + options.boxGap / 2;
        return large ? middleOf(cellOf(port.box)) : Stop{cellOf(port.box), offset};
    };

    std::vector<std::pair<std::pair<Stop, Stop>, double>> weights;
    HashMap<std::tuple<BoxId, std::uint32_t, std::uint32_t>, CellId> laneTo;
    for (const Link& link : graph.links) {
        std::vector<CellId>& lanes = grid.lanes.emplace_back();
        const std::uint32_t first = columns.columnOf[link.from.box];
        const std::uint32_t last = columns.columnOf[link.to.box];
        const bool forward = place[link.from.box] < place[link.to.box];
        if (first == last) {
            if (link.from.box != link.to.box && forward && !large)
                weights.push_back({{middleOf(cellOf(link.from.box)), middleOf(cellOf(link.to.box))}, 1});
            continue;
        }

        Stop previous = stopAt(link.from);
        const auto extendTo = [&](Stop next) {
            weights.emplace_back(forward ? std::pair(previous, next) : std::pair(next, previous), link.weight);
            previous = next;
        };
        const int step = forward ? 1 : -1;
        for (std::uint32_t column = first + step; column != last; column += step) {
            const auto [lane, isNew] = laneTo.try_emplace({link.to.box, large ? 0 : link.to.index, column});
            if (isNew)
                lane->second = grid.cells.add({column, laneHeight, graph.boxes[link.to.box].group});
            lanes.push_back(lane->second);
            extendTo(middleOf(lane->second));
        }
        extendTo(stopAt(link.to));
    }
    std::ranges::sort(weights);
    for (std::size_t index = 0; index < weights.size(); ++index) {
        const auto& [ends, weight] = weights[index];
        if (index == 0 || weights[index - 1].first != ends)
            grid.pieces.push_back({ends.first.cell, ends.second.cell, ends.first.offset, ends.second.offset});
        grid.pieces.back().weight += weight;
    }
    return grid;
}

Tops settle(const Grid& grid, Tops tops, double height)
{
    std::vector<std::vector<CellId>> stacks(grid.columns);
    std::vector<double> needed(grid.columns);
    const double highest = std::ranges::min(tops);
    double used = 0;
    for (const CellId id : grid.cells.ids()) {
        const Cell& cell = grid.cells[id];
        stacks[cell.column].push_back(id);
        height = std::max(height, needed[cell.column] += cell.height);
        used = std::max(used, (tops[id] -= highest) + cell.height);
    }

    const double squeeze = std::min(1.0, height / used);
    const auto middleOf = [&](CellId cell) { return tops[cell] + grid.cells[cell].height / 2; };
    for (std::vector<CellId>& stack : stacks) {
        std::ranges::sort(stack, {}, [&](CellId cell) { return std::pair(middleOf(cell), cell); });
        double free = 0;
        for (const CellId cell : stack) {
            tops[cell] = std::max(free, middleOf(cell) * squeeze - grid.cells[cell].height / 2);
            free = tops[cell] + grid.cells[cell].height;
        }
        for (free = height; !stack.empty(); stack.pop_back())
            free = tops[stack.back()] = std::min(tops[stack.back()], free - grid.cells[stack.back()].height);
    }
    return tops;
}

} // namespace arcscope::layout
