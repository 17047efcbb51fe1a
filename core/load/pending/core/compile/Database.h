#pragma once
#include "core/support/Files.h"
#include "core/support/Job.h"
#include <optional>
#include <vector>
namespace arcscope {
bool isCompilationDatabase(std::string_view bytes);
struct Compilation {
    std::filesystem::path source;
    std::filesystem::path directory;
    std::vector<std::string> arguments;
    std::optional<std::string> problem;
};
std::vector<Compilation> readDatabase(const FileContent&, const Job&);
struct Compiled {
    std::string bitcode;
    std::vector<std::filesystem::path> files;
};
Compiled compile(const Compilation&, const std::stop_token&);
} // namespace arcscope
