#pragma once

#include <cstddef>
#include <functional>

namespace arcscope {

/// Calls `work` for each index below `count`, on every core that the process may use. Indices start in order.
/// An exception stops further starts, and that of the lowest index is thrown again here.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work);

} // namespace arcscope
