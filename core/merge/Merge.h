#pragma once

#include "core/graph/Program.h"
#include "core/support/Files.h"
#include "core/support/Job.h"

namespace arcscope {

struct MergeInputs {
    std::vector<FileContent> profiles;
    std::vector<FileContent> executables; ///< linked ELF files; each profile takes the one that fits it
};

/// Whether the bytes start like a profile in a format that we read.
bool isProfile(std::string_view bytes);

/// Gives the program a run for each profile, and their sum. Functions that only a profile knows join the graph.
/// Throws Error for a profile that is damaged, or belongs to another program.
void mergeProfiles(Program& program, const MergeInputs& inputs, const Job& job);

} // namespace arcscope
