#include "core/merge/Formats.h"

#include "core/merge/arcs/ReadArcs.h"
#include "core/merge/callgrind/ReadCallgrind.h"
#include "core/merge/gmon/ReadGmon.h"
#include "core/merge/llvm/ReadLlvm.h"
#include "core/profile/Arcs.h"
#include "core/profile/Callgrind.h"
#include "core/profile/Capture.h"
#include "core/profile/Legacy.h"
#include "core/profile/Profdata.h"
#include "core/profile/Profraw.h"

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

const ProfileFormat* formatOf(std::string_view bytes, Search search)
{
    // Memory may begin with anything, so only a magic number outranks a mark within.
    static constexpr ProfileFormat capture{isCapture, readGmon};
    if (search == Search::Throughout && !arcs::recognise(bytes) && !isGmon(bytes) && !isRawProfile(bytes) &&
        !isIndexedProfile(bytes) && !callgrind::recognise(bytes) && isCapture(bytes))
        return &capture;
    const auto found =
        std::ranges::find_if(formats, [&](const ProfileFormat& format) { return format.recognises(bytes); });
    return found == formats.end() ? nullptr : &*found;
}

} // namespace arcscope
