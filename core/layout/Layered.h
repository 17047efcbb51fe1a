#pragma once

#include "core/layout/Grid.h"

#include <array>

// Our own engine.

namespace arcscope::layout {

/// The cells of each column, from the top.
using Stacks = std::vector<std::vector<CellId>>;

/// Where a piece meets a cell of the next or the previous column.
struct Tie {
    CellId other{};
    double offset = 0;
    double otherOffset = 0;
    double weight = 0;
};

/// By side, the left first.
using Ties = IdVector<CellId, std::array<std::vector<Tie>, 2>>;

Ties tiesOf(const Grid& grid);

/// An order with few crossings.
Stacks orderCells(const Grid& grid, const Ties& ties, const std::stop_token& stop);

/// Tops that keep that order, and make pieces as level as they can be.
Tops placeCells(const Grid& grid, const Ties& ties, const Stacks& stacks);

std::size_t crossingsOf(const Grid& grid, const Ties& ties, const Tops& tops);

} // namespace arcscope::layout
