#pragma once

#include "core/support/Files.h"
#include "core/support/Job.h"

#include <optional>
#include <vector>

namespace arcscope {

/// Whether the bytes begin like a compile_commands.json.
bool isCompilationDatabase(std::string_view bytes);

/// How our own clang makes bitcode of one entry. Nothing of the database's command is ever run.
struct Compilation {
    std::filesystem::path source;
    std::filesystem::path directory;
    std::vector<std::string> arguments; ///< the whole command
    std::optional<std::string> problem; ///< set when the entry cannot be compiled
    std::filesystem::path gccHeaders;   ///< searched for what only GCC ships, such as omp.h
};

/// The C and C++ entries, without duplicates and sorted by source. Throws Error.
std::vector<Compilation> readDatabase(const FileContent& file, const Job& job);

} // namespace arcscope
