#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

namespace arcscope {

using Arrow = std::pair<std::uint32_t, std::uint32_t>;

/// The strongly connected component of each vertex. They are numbered from 0 as a depth-first walk in the given order
/// finishes them, so no arrow leads to a higher one.
std::vector<std::uint32_t> strongComponents(std::size_t vertices, std::span<const Arrow> arrows);

} // namespace arcscope
