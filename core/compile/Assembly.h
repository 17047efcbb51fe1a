#pragma once

#include <string>
#include <string_view>

namespace arcscope {

/// Preprocessed source whose inline assembly suits any processor: it has lost its instructions, constraints and
/// registers. Its operands, which may hold calls, keep their lines and columns, and declarations keep their labels.
std::string withNeutralAssembly(std::string_view preprocessed);

} // namespace arcscope
