#pragma once

#include "core/support/Files.h"

#include <optional>
#include <vector>

namespace arcscope {

/// The llvmprof.out of LLVM 2 and 3, with its runs added up. Positions refer to the module before instrumentation.
struct LegacyProfile {
    using Counters = std::vector<std::optional<std::uint64_t>>;

    Counters functions;
    Counters blocks;
    Counters edges;
    Counters optimalEdges;
};

bool isLegacyProfile(std::string_view bytes);

/// Throws Error.
LegacyProfile parseLegacyProfile(const FileContent& file);

} // namespace arcscope
