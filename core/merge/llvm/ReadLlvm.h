#pragma once

#include "core/merge/Context.h"
#include "core/merge/Observations.h"

namespace arcscope {

/// Raw, indexed or text.
bool isLlvmProfile(std::string_view bytes);
Observations readLlvmProfile(const FileContent& profile, MergeContext& context);

/// For llvmprof.out.
Observations readLegacyProfile(const FileContent& profile, MergeContext& context);

/// The counts that bitcode carries when it was compiled with -fprofile-use.
Observations readCarriedCounts(MergeContext& context);

} // namespace arcscope
