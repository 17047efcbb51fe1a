#include "core/load/Load.h"

#include "core/link/Link.h"
#include "core/merge/Merge.h"
#include "core/read/Bitcode.h"
#include "core/read/Inputs.h"
#include "core/support/Error.h"
#include "core/support/HashMap.h"
#include "core/support/Parallel.h"
#include "core/support/Text.h"

#include <algorithm>
#include <mutex>

namespace arcscope {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view howToGetBitcode = "Compile with `clang -g -c -emit-llvm` to get bitcode";

/// The inputs by what they are.
struct Sorted {
    std::vector<FileContent> bitcode;
    MergeInputs merge;
    std::vector<fs::path> paths;
};

/// Returns false for a file that is of no use.
bool sortFile(const FileContent& file, Sorted& sorted)
{
    const InputKind kind = kindOf(file.bytes());
    if (kind == InputKind::Bitcode)
        sorted.bitcode.push_back(file);
    else if (kind == InputKind::Executable)
        sorted.merge.executables.push_back(file);
    else if (isProfile(file.bytes()))
        sorted.merge.profiles.push_back(file);
    else
        return false;
    sorted.paths.push_back(file.path());
    return true;
}

[[noreturn]] void refuse(const FileContent& file)
{
    if (file.bytes().empty())
        throw Error(file.path(), "the file is empty", "Make it again");
    if (kindOf(file.bytes()) == InputKind::Object)
        throw Error(file.path(), "this object file holds no bitcode", howToGetBitcode);
    throw Error(file.path(), "this is not bitcode, a profile or an executable", howToGetBitcode);
}

Sorted sortInputs(std::vector<fs::path> inputs, const Job& job)
{
    Sorted sorted;
    HashSet<std::string> seen;
    const auto isNew = [&](const fs::path& path) {
        job.throwIfStopped();
        std::error_code missing;
        const fs::path real = fs::canonical(path, missing);
        return missing || seen.insert(real).second;
    };
    std::ranges::sort(inputs);
    for (const fs::path& input : inputs) {
        if (std::error_code missing; !fs::is_directory(input, missing)) {
            if (const FileContent file(input); isNew(input) && !sortFile(file, sorted))
                refuse(file);
            continue;
        }
        bool useful = false;
        for (const fs::path& path : filesBelow(input))
            useful |= !isNew(path) || sortFile(FileContent(path), sorted);
        if (!useful)
            throw Error(input, "the folder holds no bitcode, profile or executable", howToGetBitcode);
    }
    return sorted;
}

IdVector<ModuleId, facts::Facts> readModules(std::vector<FileContent> files, Program& program, const Job& job)
{
    // The largest go first, so that no core is left with one at the end. Copies of a file end up side by side.
    std::ranges::stable_sort(files, std::greater(),
                             [](const FileContent& file) { return std::pair(file.bytes().size(), file.bytes()); });
    files.erase(std::ranges::unique(files, {}, &FileContent::bytes).begin(), files.end());

    std::vector<std::vector<facts::Facts>> read(files.size());
    std::mutex mutex;
    std::size_t done = 0;
    parallelFor(files.size(), [&](std::size_t index) {
        try {
            read[index] = readBitcode(files[index].bytes(), files[index].path(), job.stop);
        } catch (const Error& error) {
            const std::scoped_lock lock(mutex);
            program.missing.push_back({printable(files[index].path().string()), error.what()});
        }
        const std::scoped_lock lock(mutex);
        job.report({"Reading bitcode", ++done, files.size()});
    });
    std::ranges::sort(program.missing, {}, &MissingInput::name);

    IdVector<ModuleId, facts::Facts> modules;
    for (std::vector<facts::Facts>& some : read)
        std::ranges::move(some, std::back_inserter(modules));
    if (modules.empty() && !program.missing.empty())
        throw Error(program.missing.front().reason);
    std::ranges::stable_sort(modules, {}, &facts::Facts::source);
    return modules;
}

/// The executable, else the only file, else the folder that holds them all.
std::string nameOf(const Sorted& sorted)
{
    if (sorted.merge.executables.size() == 1)
        return sorted.merge.executables.front().path().filename();
    fs::path common = fs::absolute(sorted.paths.front()).lexically_normal();
    for (const fs::path& path : sorted.paths) {
        while (common.has_relative_path() &&
               *fs::absolute(path).lexically_normal().lexically_relative(common).begin() == "..")
            common = common.parent_path();
    }
    return common.has_filename() ? common.stem().string() : "program";
}

} // namespace

Program load(const std::vector<fs::path>& inputs, const Job& job)
{
    job.report({"Finding inputs"});
    Sorted sorted = sortInputs(inputs, job);
    if (sorted.paths.empty())
        throw Error("There is nothing to open. Name bitcode files, or a folder of them.");
    if (sorted.bitcode.empty() && sorted.merge.profiles.empty())
        throw Error(sorted.paths.front(), "an executable alone gives no graph", howToGetBitcode);

    Program program{.name = printable(nameOf(sorted)), .inputs = sorted.paths};
    sorted.merge.modules = readModules(sorted.bitcode, program, job);
    Linked linked = link(sorted.merge.modules, job);
    program.graph = std::move(linked.graph);
    sorted.merge.nodes = std::move(linked.nodes);
    mergeProfiles(program, sorted.merge, job);
    return program;
}

} // namespace arcscope
