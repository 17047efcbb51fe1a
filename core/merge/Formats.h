#pragma once

#include "core/merge/Context.h"
#include "core/merge/Observations.h"

namespace arcscope {

/// To add a format, give it a parser in core/profile, a reader in a folder here, and a row in Formats.cpp.
struct ProfileFormat {
    bool (*recognises)(std::string_view bytes);
    /// Throws Error when the profile is damaged, or belongs to another program.
    Observations (*read)(const FileContent& profile, MergeContext& context);
};

/// Null when the bytes are no profile.
const ProfileFormat* formatOf(std::string_view bytes, Search search);

} // namespace arcscope
