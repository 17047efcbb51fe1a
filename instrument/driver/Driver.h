#pragma once

#include <span>
#include <string>
#include <vector>

namespace arcscope::instrument {

/// The arguments with which clang does what these ask, instrumented. Throws Error for a wrong option of ours.
std::vector<std::string> instrumented(std::span<const char* const> arguments);

} // namespace arcscope::instrument
