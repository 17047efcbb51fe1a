#pragma once

#include "core/merge/Context.h"
#include "core/merge/Observations.h"

namespace arcscope {

/// For the profile of a program that arcscope-cc built.
Observations readArcs(const FileContent& profile, MergeContext& context);

} // namespace arcscope
