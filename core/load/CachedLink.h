#pragma once

#include "core/load/Modules.h"

namespace arcscope {

/// Links the modules, unless the cache has the result for just these.
Linked cachedLink(const Modules& modules, const Job& job);

} // namespace arcscope
