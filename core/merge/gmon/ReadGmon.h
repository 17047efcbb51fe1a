#pragma once

#include "core/merge/Context.h"
#include "core/merge/Observations.h"
#include "core/profile/Gmon.h"

namespace arcscope {

/// Reads gmon.out or gmon.sum, with the executable that fits it. Throws Error.
Observations readGmon(const FileContent& profile, MergeContext& context);

} // namespace arcscope
