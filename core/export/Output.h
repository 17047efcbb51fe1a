#pragma once

#include "core/graph/Program.h"
#include "core/support/Files.h"
#include "core/support/Job.h"

namespace arcscope {

/// Throws Error if the output is one of the inputs, by any name.
void refuseToOverwrite(const std::filesystem::path& output, const std::vector<std::filesystem::path>& inputs);

/// Like writeFile, but it refuses to replace one of the program's inputs, and heeds a stop request.
void writeOutput(const Program& program, const std::filesystem::path& output, const Job& job,
                 const std::function<void(const Sink&)>& produce);

} // namespace arcscope
