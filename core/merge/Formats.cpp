#include "core/merge/Formats.h"

#include "core/merge/arcs/ReadArcs.h"
#include "core/merge/callgrind/ReadCallgrind.h"
#include "core/merge/gmon/ReadGmon.h"
#include "core/merge/llvm/ReadLlvm.h"
#include "core/profile/Arcs.h"
#include "core/profile/Callgrind.h"
#include "core/profile/Legacy.h"

#include <algorithm>
#include <array>

namespace arcscope {
namespace {

/// The first that recognises a file reads it, so formats with no magic number come last.
constexpr std::array formats{
    ProfileFormat{arcs::recognise, readArcs},           ProfileFormat{isGmon, readGmon},
    ProfileFormat{callgrind::recognise, readCallgrind}, ProfileFormat{isLlvmProfile, readLlvmProfile},
    ProfileFormat{isLegacyProfile, readLegacyProfile},  ProfileFormat{isOldBsdGmon, readGmon},
};

} // namespace

const ProfileFormat* formatOf(std::string_view bytes)
{
    const auto found =
        std::ranges::find_if(formats, [&](const ProfileFormat& format) { return format.recognises(bytes); });
    return found == formats.end() ? nullptr : &*found;
}

} // namespace arcscope
