#include "core/profile/Profdata.h"

#include "core/support/Text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>

#include <vector>

namespace arcscope {
namespace {

/// The first lines that are neither blank nor comments.
std::vector<llvm::StringRef> openingOf(std::string_view bytes)
{
    std::vector<llvm::StringRef> lines;
    for (llvm::StringRef rest = withoutByteOrderMark(bytes).substr(0, 1 << 20); !rest.empty() && lines.size() < 4;) {
        const auto [line, after] = rest.split('\n');
        if (!line.trim().empty() && !line.starts_with("#"))
            lines.push_back(line.trim());
        rest = after;
    }
    return lines;
}

bool isNumber(llvm::StringRef text)
{
    std::uint64_t number = 0;
    return !text.getAsInteger(0, number);
}

} // namespace

bool isIndexedProfile(std::string_view bytes)
{
    return bytes.starts_with("\xFFlprofi\x81");
}

bool isTextProfile(std::string_view bytes)
{
    const std::vector<llvm::StringRef> lines = openingOf(bytes);
    if (!lines.empty() &&
        llvm::is_contained({":ir", ":fe", ":csir", ":entry_first", ":not_entry_first", ":instrument_loop_entries",
                            ":single_byte_coverage", ":temporal_prof_traces"},
                           lines[0].lower()))
        return true;
    return lines.size() == 4 && !isNumber(lines[0]) && !isHashlessTextProfile(bytes) &&
           std::all_of(lines.begin() + 1, lines.end(), isNumber);
}

bool isHashlessTextProfile(std::string_view bytes)
{
    const std::vector<llvm::StringRef> lines = openingOf(bytes);
    return lines.size() > 1 && lines[0].count(' ') == 1 && isNumber(lines[0].split(' ').second) && isNumber(lines[1]);
}

} // namespace arcscope
