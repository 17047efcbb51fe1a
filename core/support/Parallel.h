#pragma once

#include <cstddef>
#include <functional>
#include <string>

namespace arcscope {

/// How many cores the process may use.
std::size_t coreCount();

/// Calls `work` for each index below `count`, on every core. Indices start in order.
/// An exception stops further starts, and that of the lowest index is thrown again here.
void parallelFor(std::size_t count, const std::function<void(std::size_t)>& work);

/// Makes `count` pieces of text on every core, a few at a time. Meanwhile `take` gets them in order, one call at a
/// time.
void parallelText(std::size_t count, const std::function<void(std::size_t, std::string&)>& make,
                  const std::function<void(std::string_view)>& take);

} // namespace arcscope
