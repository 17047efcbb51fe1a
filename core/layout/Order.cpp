// Sweeps sort each column by the barycentres of its neighbours, where a port counts as a fraction of its cell. Between
// sweeps, neighbours are exchanged where that helps. Crossings are counted as inversions (Barth, Jünger and Mutzel,
// 2004), and the best order stays. A small grid affords several starts.

#include "core/layout/Layered.h"
#include "core/support/Job.h"

#include <algorithm>
#include <functional>
#include <random>
#include <span>

namespace arcscope::layout {
namespace {

constexpr std::size_t effort = 60'000; ///< pieces times sweeps
constexpr std::size_t leastSweeps = 4;
constexpr std::size_t sweepsPerStart = 8;
constexpr std::size_t mostStarts = 12;
constexpr std::size_t mostPairs = 4000; ///< of ties, for which an exchange is considered
constexpr double worthAChange = 0.6;    ///< of the crossings of the former order

using Ranks = IdVector<CellId, double>;

std::size_t inversionsIn(std::span<double> values, std::vector<double>& scratch)
{
    if (values.size() < 2)
        return 0;
    const std::span left = values.first(values.size() / 2);
    const std::span right = values.subspan(left.size());
    std::size_t inversions = inversionsIn(left, scratch) + inversionsIn(right, scratch);
    auto notAbove = left.begin();
    for (const double value : right) {
        while (notAbove != left.end() && *notAbove <= value)
            ++notAbove;
        inversions += left.end() - notAbove;
    }
    scratch.resize(values.size());
    std::ranges::merge(left, right, scratch.begin());
    std::ranges::copy(scratch, values.begin());
    return inversions;
}

class Order {
public:
    Order(const Grid& grid, const Ties& ties)
        : m_grid(grid), m_ties(ties), m_stacks(grid.columns), m_ranks(grid.cells.size())
    {
        for (const CellId cell : grid.cells.ids())
            m_stacks[grid.cells[cell].column].push_back(cell);
        for (const Piece& piece : grid.pieces) {
            if (grid.cells[piece.from].column == grid.cells[piece.to].column)
                m_above.emplace_back(piece.from, piece.to);
        }
    }

    const Stacks& stacks() const { return m_stacks; }

    void sortBy(const IdVector<CellId, double>& keys)
    {
        for (std::vector<CellId>& stack : m_stacks)
            sort(stack, keys);
    }

    std::size_t crossings()
    {
        std::size_t sum = 0;
        std::vector<std::pair<double, double>> ends;
        std::vector<double> far;
        for (const std::vector<CellId>& stack : m_stacks) {
            ends.clear();
            far.clear();
            for (const CellId cell : stack) {
                for (const Tie& tie : m_ties[cell][1])
                    ends.emplace_back(tie.offset, farEnd(tie));
                std::ranges::sort(ends);
                std::ranges::transform(ends, std::back_inserter(far), &std::pair<double, double>::second);
                ends.clear();
            }
            sum += inversionsIn(far, m_keys);
        }
        return sum;
    }

    /// Layers that share a column read from top to bottom.
    std::size_t cost()
    {
        return crossings() + std::ranges::count_if(m_above, [this](const auto& pair) {
                   return m_ranks[pair.first] > m_ranks[pair.second];
               });
    }

    /// Sorts by the neighbours on one side. A cell that has none there keeps its place.
    void sweep(std::size_t side, bool onlyNewCells)
    {
        m_keys.resize(m_ranks.size());
        for (std::size_t step = 0; step < m_stacks.size(); ++step) {
            std::vector<CellId>& stack = m_stacks[side == 0 ? step : m_stacks.size() - 1 - step];
            std::vector<CellId> tied;
            for (const CellId cell : stack) {
                if (m_ties[cell][side].empty())
                    continue;
                tied.push_back(cell);
                m_keys[cell] = 0;
                for (const Tie& tie : m_ties[cell][side])
                    m_keys[cell] += farEnd(tie) / static_cast<double>(m_ties[cell][side].size());
            }
            std::ranges::stable_sort(tied, {}, [this](CellId cell) { return m_keys[cell]; });
            if (onlyNewCells)
                keepFormerOrder(tied);
            auto next = tied.begin();
            for (CellId& cell : stack)
                cell = m_ties[cell][side].empty() ? cell : *next++;
            rank(stack);
        }
    }

    /// With `evenSwaps` it also exchanges where that changes nothing, to get out of a rut.
    void exchange(bool evenSwaps)
    {
        for (std::vector<CellId>& stack : m_stacks) {
            for (std::size_t round = 0, moved = 1; round < 6 && moved > 0; ++round) {
                moved = 0;
                for (std::size_t at = 0; at + 1 < stack.size(); ++at) {
                    const auto [now, swapped] = crossingsBetween(stack[at], stack[at + 1]);
                    if (swapped < now || (evenSwaps && round == 0 && now > 0 && swapped == now)) {
                        std::swap(m_ranks[stack[at]], m_ranks[stack[at + 1]]);
                        std::swap(stack[at], stack[at + 1]);
                        ++moved;
                    }
                }
            }
        }
    }

private:
    double farEnd(const Tie& tie) const
    {
        return m_ranks[tie.other] + tie.otherOffset / m_grid.cells[tie.other].height;
    }

    void rank(const std::vector<CellId>& stack)
    {
        for (std::size_t at = 0; at < stack.size(); ++at)
            m_ranks[stack[at]] = static_cast<double>(at);
    }

    void sort(std::vector<CellId>& stack, const IdVector<CellId, double>& keys)
    {
        std::ranges::stable_sort(stack, {}, [&](CellId cell) { return keys[cell]; });
        rank(stack);
    }

    void keepFormerOrder(std::vector<CellId>& cells) const
    {
        const auto topOf = [this](CellId cell) { return m_grid.cells[cell].formerTop; };
        std::vector<CellId> old;
        std::ranges::copy_if(cells, std::back_inserter(old), [&](CellId cell) { return topOf(cell).has_value(); });
        std::ranges::stable_sort(old, {}, topOf);
        auto next = old.begin();
        for (CellId& cell : cells)
            cell = topOf(cell) ? *next++ : cell;
    }

    std::pair<std::size_t, std::size_t> crossingsBetween(CellId upper, CellId lower) const
    {
        std::pair<std::size_t, std::size_t> counts;
        for (const std::size_t side : {0, 1}) {
            if (m_ties[upper][side].size() * m_ties[lower][side].size() > mostPairs)
                return {};
            for (const Tie& high : m_ties[upper][side]) {
                for (const Tie& low : m_ties[lower][side]) {
                    counts.first += farEnd(high) > farEnd(low) ? 1 : 0;
                    counts.second += farEnd(high) < farEnd(low) ? 1 : 0;
                }
            }
        }
        return counts;
    }

    const Grid& m_grid;
    const Ties& m_ties;
    Stacks m_stacks;
    Ranks m_ranks;
    IdVector<CellId, double> m_keys;
    std::vector<std::pair<CellId, CellId>> m_above;
};

struct Best {
    Stacks stacks;
    std::size_t cost = SIZE_MAX;

    void consider(Order& order)
    {
        if (const std::size_t own = order.cost(); own < cost)
            *this = {order.stacks(), own};
    }
};

/// Cells in the order in which a depth-first walk from the left meets them.
IdVector<CellId, double> walkOrder(const Grid& grid, const Ties& ties)
{
    IdVector<CellId, double> keys(grid.cells.size());
    double next = 0;
    for (const CellId start : grid.cells.ids()) {
        for (std::vector<CellId> pending{start}; !pending.empty();) {
            const CellId cell = pending.back();
            pending.pop_back();
            if (keys[cell] != 0)
                continue;
            keys[cell] = ++next;
            for (const auto& side : ties[cell])
                std::transform(side.rbegin(), side.rend(), std::back_inserter(pending), std::mem_fn(&Tie::other));
        }
    }
    return keys;
}

} // namespace

Ties tiesOf(const Grid& grid)
{
    Ties ties(grid.cells.size());
    for (const Piece& piece : grid.pieces) {
        if (grid.cells[piece.from].column == grid.cells[piece.to].column)
            continue;
        ties[piece.from][1].push_back({piece.to, piece.fromOffset, piece.toOffset, piece.weight});
        ties[piece.to][0].push_back({piece.from, piece.toOffset, piece.fromOffset, piece.weight});
    }
    return ties;
}

Stacks orderCells(const Grid& grid, const Ties& ties, const std::stop_token& stop)
{
    const std::size_t sweeps = std::max(leastSweeps, effort / (grid.pieces.size() + 1));
    Order order(grid, ties);
    IdVector<CellId, double> keys = walkOrder(grid, ties);
    std::minstd_rand random;
    Best best;
    for (std::size_t start = 0;
         start < std::clamp<std::size_t>(sweeps / sweepsPerStart, 1, mostStarts) && best.cost > 0; ++start) {
        order.sortBy(keys);
        best.consider(order);
        for (std::size_t sweep = 0; sweep < std::min(sweeps, sweepsPerStart) && best.cost > 0; ++sweep) {
            Job{stop}.throwIfStopped();
            order.sweep((sweep + start) % 2, false);
            order.exchange(sweep % 4 > 1);
            best.consider(order);
        }
        std::ranges::generate(keys, std::ref(random));
    }
    if (std::ranges::none_of(grid.cells, [](const Cell& cell) { return cell.formerTop.has_value(); }))
        return best.stacks;

    Best former;
    for (const CellId cell : grid.cells.ids())
        keys[cell] = grid.cells[cell].formerTop.value_or(HUGE_VAL);
    order.sortBy(keys);
    for (std::size_t sweep = 0; sweep < leastSweeps; ++sweep) {
        order.sweep(sweep % 2, true);
        former.consider(order);
    }
    return static_cast<double>(best.cost) < worthAChange * static_cast<double>(former.cost) - 10 ? best.stacks
                                                                                                 : former.stacks;
}

std::size_t crossingsOf(const Grid& grid, const Ties& ties, const Tops& tops)
{
    Order order(grid, ties);
    order.sortBy(tops);
    return order.crossings();
}

} // namespace arcscope::layout
