#include "core/load/Compiler.h"

#include "core/compile/Compile.h"
#include "core/support/Error.h"
#include "core/support/Installation.h"
#include "core/support/Sorted.h"

#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>

// The cache holds two entries for a compilation: under its command, the list of files that it last read; and under
// the command with the state of those files, its bitcode.

namespace arcscope {
namespace {

namespace fs = std::filesystem;

std::string commandOf(const Compilation& compilation)
{
    return fmt::format("{}\n{}\n{}\n{}\n", stampOf(llvmTool("clang")), compilation.directory.string(),
                       compilation.source.string(), fmt::join(compilation.arguments, std::string_view("\0", 1)));
}

/// Where the user's own headers are looked for.
std::vector<fs::path> searchedFolders(const Compilation& compilation)
{
    std::vector<fs::path> folders{(compilation.directory / compilation.source).parent_path()};
    for (auto word = compilation.arguments.begin(); word != compilation.arguments.end(); ++word) {
        for (const std::string_view option : {"-I", "-iquote", "-isystem"}) {
            if (*word == option && std::next(word) != compilation.arguments.end())
                folders.push_back(compilation.directory / *std::next(word));
            else if (word->starts_with(option))
                folders.push_back(compilation.directory / word->substr(option.size()));
        }
    }
    sortUnique(folders);
    return folders;
}

} // namespace

const std::string& CachingCompiler::contentOf(const std::string& file)
{
    const auto [entry, isNew] = m_contents.try_emplace(file);
    if (isNew) {
        try {
            entry->second = digestOf(FileContent(file).bytes());
        } catch (const Error&) {
            entry->second = "gone";
        }
    }
    return entry->second;
}

bool CachingCompiler::holds(const fs::path& folder, const std::string& name)
{
    const auto [entry, isNew] = m_listings.try_emplace(folder.native());
    if (std::error_code missing; isNew) {
        for (fs::directory_iterator file(folder, missing); !missing && file != fs::end(file); file.increment(missing))
            entry->second.insert(file->path().filename());
    }
    return entry->second.contains(name);
}

/// The content of each file, and each namesake that an `#include` might find in its place.
std::string CachingCompiler::stateOf(const Compilation& compilation, std::string_view fileList)
{
    const std::vector<fs::path> folders = searchedFolders(compilation);
    const std::scoped_lock lock(m_mutex);
    std::string state;
    for (const llvm::StringRef file : llvm::split(fileList, '\0')) {
        state += file.str() + contentOf(file.str());
        for (llvm::StringRef ending = file; !(ending = ending.split('/').second).empty();) {
            const std::string first = ending.split('/').first.str();
            for (const fs::path& folder : folders) {
                if (std::error_code missing; holds(folder, first) && fs::exists(folder / ending.str(), missing))
                    state += folder / ending.str();
            }
        }
    }
    return state;
}

CachingCompiler::Result CachingCompiler::compile(const Compilation& compilation, const std::stop_token& stop)
{
    const std::string command = commandOf(compilation);
    if (const auto list = m_cache.find(command)) {
        if (auto entry = m_cache.find(command + stateOf(compilation, list->bytes)))
            return {std::make_shared<FileContent>(entry->file), entry->bytes};
    }

    const auto compiled = std::make_shared<Compiled>(arcscope::compile(compilation, stop));
    if (m_cache.enabled()) {
        std::vector<std::string> files;
        std::ranges::transform(compiled->files, std::back_inserter(files),
                               [&](const fs::path& file) { return compilation.directory / file; });
        const std::string list = llvm::join(files, llvm::StringRef("\0", 1));
        const std::string state = stateOf(compilation, list);
        std::error_code missing;
        if (std::ranges::all_of(
                files, [&](const std::string& file) { return fs::last_write_time(file, missing) < m_start; })) {
            m_cache.keep(command + state, compiled->bitcode);
            m_cache.keep(command, list);
        }
    }
    return {compiled, compiled->bitcode};
}

} // namespace arcscope
