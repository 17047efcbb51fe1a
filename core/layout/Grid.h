#pragma once

#include "core/layout/Columns.h"

namespace arcscope::layout {

enum class CellId : std::uint32_t {};

/// What takes up height in a column: a box, or a lane on which links pass between the column's boxes.
struct Cell {
    std::uint32_t column = 0;
    double height = 0; ///< with the space that it keeps clear, half above and half below
    GroupId group{};   ///< for a lane, that of the box that it leads to
    std::optional<double> formerTop;
};

/// A part of one or more links, from a cell to one in the next column or further down its own.
struct Piece {
    CellId from{};
    CellId to{};
    double fromOffset = 0; ///< from the cell's top
    double toOffset = 0;
    double weight = 0;
};

/// What an engine arranges: it orders each column's cells and gives each cell a top.
struct Grid {
    std::uint32_t columns = 0;
    IdVector<CellId, Cell> cells; ///< the boxes under their own ids, then the lanes
    std::vector<Piece> pieces;
    IdVector<LinkId, std::vector<CellId>> lanes; ///< of each link, in the direction that it runs
};

using Tops = IdVector<CellId, double>;

inline CellId cellOf(BoxId box)
{
    return static_cast<CellId>(box);
}

/// Links that end at the same port share their lanes; in a large graph, those that end at the same box do.
Grid buildGrid(const BoxGraph& graph, const Columns& columns, const LayoutOptions& options);

/// Keeps an engine's order and, where it can, its tops. No cells overlap afterwards, the highest starts at 0, and
/// the columns end within `height` unless one needs more.
Tops settle(const Grid& grid, Tops tops, double height);

} // namespace arcscope::layout
