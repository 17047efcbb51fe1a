#pragma once

#include "core/merge/Observations.h"
#include "core/merge/gmon/Fit.h"
#include "core/merge/gmon/Inlining.h"

namespace arcscope {

/// All that is known of a profiled executable, once its routines have their nodes.
struct ProfiledProgram {
    const MergeContext& context;
    ProfiledCode& code;
    const RoutineNodes& nodes;
    Routes& routes;
    Inlining& inlining;
};

/// Turns the profile's arcs into arcs between nodes.
///
/// The hook records a return address, so a tail call appears to come from the call that started the chain. The
/// true origin is among the calls that return into the window, and the jumps of the routines that those reached.
/// Where several fit, they share the count as an estimate.
std::vector<ObservedArc> attributeArcs(const FittedGmon& profile, const ProfiledProgram& program);

} // namespace arcscope
