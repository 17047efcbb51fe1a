#pragma once

#include "core/merge/RoutineNodes.h"
#include "core/merge/gmon/ProfiledCode.h"
#include "core/profile/Gmon.h"

// gmon.out does not name its program, so whether files belong together is judged from what they hold.

namespace arcscope {

/// A profile with the executable that wrote it.
struct FittedGmon {
    Gmon gmon;
    std::unique_ptr<ProfiledCode> code;
    /// `gprof -s` wrote it: arcs run between the starts of routines, and it may hold any number of runs.
    bool summary = false;

    /// The routine that an arc entered. Empty when the executable's code could not have recorded the arc.
    std::optional<RoutineId> calleeOf(const Gmon::Arc& arc) const;
};

/// Picks the executable whose code the profile's addresses fit. Throws Error when there is none.
FittedGmon fitToExecutable(const FileContent& profile, MergeContext& context);

/// Throws Error when the bitcode and the executable share too few of their own functions to be one program.
void requireSameProgram(const FileContent& profile, const ProfiledCode& code, const RoutineNodes& nodes,
                        std::span<const RoutineId> watched, const MergeContext& context);

} // namespace arcscope
