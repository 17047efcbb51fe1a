#pragma once

#include "core/merge/Context.h"
#include "core/merge/Observations.h"

namespace arcscope {

Observations readCallgrind(const FileContent& profile, MergeContext& context);

} // namespace arcscope
