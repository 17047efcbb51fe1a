#include "core/link/SourceFiles.h"

#include "core/support/HashMap.h"
#include "core/support/Text.h"

#include <algorithm>
#include <array>

namespace arcscope {
namespace {

/// With its closing slash.
std::string_view commonFolder(std::string_view left, std::string_view right)
{
    const std::string_view common(left.begin(), std::ranges::mismatch(left, right).in1);
    return common.substr(0, common.rfind('/') + 1);
}

std::string projectFolder(const IdVector<ModuleId, facts::Facts>& modules)
{
    std::optional<std::string_view> sources;
    for (const facts::Facts& module : modules) {
        if (module.source.starts_with('/'))
            sources = commonFolder(sources.value_or(module.source), module.source);
    }
    std::string_view withBuilds = sources.value_or("");
    for (const facts::Facts& module : modules) {
        if (module.directory.starts_with('/'))
            withBuilds = commonFolder(withBuilds, module.directory + '/');
    }
    // A build far from its sources shares only the top folders with them, which say nothing.
    const auto depthOf = [](std::string_view folder) { return std::ranges::count(folder, '/'); };
    const bool near = depthOf(withBuilds) > 2 && depthOf(withBuilds) + 1 >= depthOf(sources.value_or(""));
    const std::string_view folder = near ? withBuilds : sources.value_or("");
    return folder == "/" ? "" : std::string(folder);
}

} // namespace

FileMap addSourceFiles(Graph& graph, const IdVector<ModuleId, facts::Facts>& modules)
{
    const std::string folder = projectFolder(modules);
    const auto shown = [&](std::string_view path) {
        return printable(path.substr(path.starts_with(folder) ? folder.size() : 0));
    };
    FileMap result;
    HashMap<std::string_view, FileId> known;
    for (const facts::Facts& module : modules) {
        graph.modules.add({shown(module.source)});
        auto& ids = result.emplace_back();
        for (const std::string& path : module.files) {
            const auto [entry, isNew] = known.try_emplace(path);
            if (isNew)
                entry->second = graph.files.add({shown(path), path});
            ids.add(entry->second);
        }
    }
    return result;
}

bool isSystemFile(std::string_view location)
{
    constexpr std::array folders{"/usr/include/", "/usr/lib/", "/include/", "/lib/", "/rustc/", "/rust/deps/"};
    constexpr std::array parts{"/include/c++/", "/newlib/libc/", "/newlib/libm/", "/libgloss/", "/libgcc/"};
    return std::ranges::any_of(parts,
                               [&](std::string_view part) { return location.find(part) != std::string_view::npos; }) ||
           std::ranges::any_of(folders, [&](std::string_view folder) { return location.starts_with(folder); });
}

} // namespace arcscope
