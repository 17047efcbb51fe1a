#pragma once

#include "core/graph/Trace.h"
#include "core/merge/Context.h"
#include "core/profile/Arcs.h"

namespace arcscope {

/// The profile's trace, but for the entries of modules that are not among these. Null when it has none.
std::shared_ptr<const Trace> traceOf(const arcs::Profile& profile, const HashMap<arcs::Stamp, ModuleId>& modules,
                                     const MergeContext& context);

} // namespace arcscope
