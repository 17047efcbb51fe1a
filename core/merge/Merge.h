#pragma once

#include "core/graph/Program.h"
#include "core/link/Link.h"
#include "core/support/Files.h"
#include "core/support/Job.h"

namespace arcscope {

/// Where a module came from.
struct ModuleSource {
    std::filesystem::path file;
    std::string_view bitcode; ///< or textual IR; empty where only facts were kept. It lasts as long as the merge.
    std::uint32_t index = 0;  ///< among the modules of that bitcode
};

struct MergeInputs {
    std::vector<FileContent> profiles;
    std::optional<FileContent> baseline;
    std::vector<FileContent> executables; ///< linked ELF files; each profile takes the one that fits it
    IdVector<ModuleId, facts::Facts> modules;
    IdVector<ModuleId, ModuleSource> sources;
    NodeMap nodes;
    FileMap files;
};

/// A terminal's log or a dump of memory holds its profile anywhere, which is too slow to look for in every file.
enum class Search : std::uint8_t { AtStart, Throughout };

/// Whether the bytes look like a profile in a format that we read.
bool isProfile(std::string_view bytes, Search search = Search::Throughout);

/// The program and then the libraries that a profile says it came from. Most formats do not say.
std::vector<std::filesystem::path> binariesOf(const FileContent& profile);

/// Gives the program a run for each profile, and their sum. Functions that only a profile knows join the graph.
/// Throws Error for a profile that is damaged, or belongs to another program.
void mergeProfiles(Program& program, const MergeInputs& inputs, const Job& job);

} // namespace arcscope
