#pragma once

#include <functional>
#include <string>

namespace arcscope {

/// For a helper program with one thread: runs `work` for each index below `count` in a copy of the process, on every
/// core. Once the last copy has started, `take` gets the results in order. If a copy fails, the program ends as it did.
void forkFor(std::size_t count, const std::function<std::string(std::size_t)>& work,
             const std::function<void(std::size_t, std::string_view)>& take);

} // namespace arcscope
