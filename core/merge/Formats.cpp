#include "core/merge/Formats.h"

#include "core/merge/gmon/ReadGmon.h"

#if __has_include("core/merge/arcs/ReadArcs.h")
#include "core/merge/arcs/ReadArcs.h"
#endif
#if __has_include("core/merge/llvm/ReadLlvm.h")
#include "core/merge/llvm/ReadLlvm.h"
#endif
#if __has_include("core/merge/nios2/ReadNios2.h")
#include "core/merge/nios2/ReadNios2.h"
#endif

#include <algorithm>
#include <array>

namespace arcscope {
namespace {

/// The first that recognises a file reads it, so formats with no magic number come last.
constexpr std::array formats{
    ProfileFormat{isGmon, readGmon},
#if __has_include("core/merge/arcs/ReadArcs.h")
    ProfileFormat{isArcs, readArcs},
#endif
#if __has_include("core/merge/llvm/ReadLlvm.h")
    ProfileFormat{isLlvmProfile, readLlvmProfile},
#endif
#if __has_include("core/merge/nios2/ReadNios2.h")
    ProfileFormat{isNios2Capture, readNios2Capture},
#endif
    ProfileFormat{isOldBsdGmon, readGmon},
};

} // namespace

const ProfileFormat* formatOf(std::string_view bytes)
{
    const auto found =
        std::ranges::find_if(formats, [&](const ProfileFormat& format) { return format.recognises(bytes); });
    return found == formats.end() ? nullptr : &*found;
}

} // namespace arcscope
