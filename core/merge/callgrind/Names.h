#pragma once

#include "core/merge/Context.h"
#include "core/profile/Callgrind.h"

namespace arcscope {

/// "f" for "f@@GLIBC_2.2.5", "f.part.0" and "f [clone .isra.0]".
std::string_view functionIn(std::string_view name);

/// The node of each context, where the graph has one.
IdVector<callgrind::ContextId, std::optional<NodeId>> matchContexts(const callgrind::Profile& profile,
                                                                    const MergeContext& context);

} // namespace arcscope
