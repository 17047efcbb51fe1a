#pragma once

#include "core/graph/Program.h"
#include "core/support/Job.h"

namespace arcscope {

/// Reads, links and merges files and folders of any supported kind, given in any order. `baseline` is a profile to
/// compare the others with. Throws Error when they give no graph, and Cancelled on a stop request.
Program load(const std::vector<std::filesystem::path>& inputs, const Job& job = {},
             const std::optional<std::filesystem::path>& baseline = {});

} // namespace arcscope
