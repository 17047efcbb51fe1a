// Each column in turn goes as near as its order allows to where its neighbours want it. That is an isotonic
// regression, solved by pooling adjacent violators. Early sweeps pull to the mean, which centres; late ones to the
// weighted median, which makes heavy pieces exactly level.

#include "core/layout/Layered.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace arcscope::layout {
namespace {

constexpr std::size_t effort = 200'000; ///< pieces times sweeps
constexpr double straightLanes = 4;

struct Wish {
    double top = 0;
    double weight = 0;
};

Wish wishOf(CellId cell, const Grid& grid, const Ties& ties, const Tops& tops, bool median, std::vector<Wish>& wishes)
{
    wishes.clear();
    Wish mean;
    for (const auto& side : ties[cell]) {
        for (const Tie& tie : side) {
            const bool alongLanes = grid.cells[cell].height == grid.cells[tie.other].height;
            wishes.push_back(
                {tops[tie.other] + tie.otherOffset - tie.offset, tie.weight * (alongLanes ? straightLanes : 1)});
            mean = {mean.top + wishes.back().top * wishes.back().weight, mean.weight + wishes.back().weight};
        }
    }
    if (wishes.empty())
        return {tops[cell], 0.01};
    if (!median)
        return {mean.top / mean.weight, mean.weight};
    std::ranges::sort(wishes, {}, &Wish::top);
    auto middle = wishes.begin();
    for (double below = middle->weight; 2 * below < mean.weight;)
        below += (++middle)->weight;
    return {middle->top, mean.weight};
}

} // namespace

Tops placeCells(const Grid& grid, const Ties& ties, const Stacks& stacks)
{
    Tops packed(grid.cells.size()); // with no space between
    Tops tops(grid.cells.size());
    for (const std::vector<CellId>& stack : stacks) {
        double height = 0;
        for (const CellId cell : stack)
            packed[cell] = std::exchange(height, height + grid.cells[cell].height);
        for (const CellId cell : stack)
            tops[cell] = packed[cell] - height / 2;
    }

    const std::size_t sweeps = std::clamp<std::size_t>(effort / (grid.pieces.size() + 1), 4, 24);
    std::vector<Wish> scratch;
    std::vector<std::pair<Wish, std::size_t>> pools;
    for (std::size_t sweep = 0; sweep < sweeps; ++sweep) {
        for (std::size_t step = 0; step < stacks.size(); ++step) {
            const std::vector<CellId>& stack = stacks[sweep % 2 == 0 ? stacks.size() - 1 - step : step];
            pools.clear();
            for (const CellId cell : stack) {
                Wish wish = wishOf(cell, grid, ties, tops, 3 * sweep >= 2 * sweeps, scratch);
                wish.top -= packed[cell];
                std::size_t size = 1;
                for (; !pools.empty() && pools.back().first.top > wish.top; pools.pop_back()) {
                    const Wish above = pools.back().first;
                    wish = {std::lerp(above.top, wish.top, wish.weight / (above.weight + wish.weight)),
                            above.weight + wish.weight};
                    size += pools.back().second;
                }
                pools.emplace_back(wish, size);
            }
            auto cell = stack.begin();
            for (const auto& [wish, size] : pools) {
                for (const auto end = cell + static_cast<std::ptrdiff_t>(size); cell != end; ++cell)
                    tops[*cell] = std::round(wish.top) + packed[*cell];
            }
        }
    }
    return tops;
}

} // namespace arcscope::layout
