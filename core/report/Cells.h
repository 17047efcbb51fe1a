#pragma once

#include "core/report/Report.h"

namespace arcscope {

template <class T> Cell cellOf(const std::optional<T>& value)
{
    return value ? Cell(*value) : Cell(Unknown{});
}

Cell costOf(const std::optional<Time>& time, const Counts& counts);

/// Unknown unless both counts are known.
Cell differenceOf(std::optional<Count> before, std::optional<Count> after);

/// A cell for people. An estimate starts with "~", a lower bound with "≥", and unknown is "–". Names longer than
/// `nameLimit` characters are shortened, and so are long chains.
std::string textOf(const Cell& cell, const Graph& graph, std::size_t nameLimit = std::string::npos);

} // namespace arcscope
