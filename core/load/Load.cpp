#include "core/load/Load.h"

#include "core/load/CachedLink.h"
#include "core/machine/MachineCode.h"
#include "core/stored/Stored.h"
#include "core/support/Error.h"
#include "core/support/Sorted.h"
#include "core/support/Text.h"

#include <algorithm>

namespace arcscope {
namespace {

namespace fs = std::filesystem;

/// The only executable that was named, else the one that profiles lead to, else the only file, else the folder that
/// holds them all.
std::string nameOf(const Gathered& inputs)
{
    std::vector<fs::path> programs;
    for (const FileContent& executable : inputs.executables) {
        if (std::ranges::find(inputs.named, executable.path()) != inputs.named.end())
            programs.push_back(executable.path());
    }
    if (programs.size() == 1)
        return programs.front().filename();
    if (!inputs.executables.empty() &&
        std::ranges::is_permutation(inputs.named, inputs.profiles, {}, {}, &FileContent::path))
        return inputs.executables.front().path().filename();
    fs::path common = fs::absolute(inputs.named.front()).lexically_normal();
    for (const fs::path& path : inputs.named) {
        while (common.has_relative_path() &&
               *fs::absolute(path).lexically_normal().lexically_relative(common).begin() == "..")
            common = common.parent_path();
    }
    if (common.filename() == "compile_commands.json")
        common = common.parent_path();
    return common.has_filename() ? common.stem().string() : "program";
}

Program programOf(const Gathered& gathered, const std::optional<fs::path>& baseline, const Job& job)
{
    if (!gathered.graphs.empty()) {
        if (gathered.named.size() > 1 || baseline)
            throw Error(gathered.graphs.front().path(), "an exported graph is whole, and nothing can be added to it",
                        "Open it alone, or open the inputs that it was made from");
        return readStoredGraph(gathered.graphs.front(), job);
    }
    MergeInputs merge{.profiles = gathered.profiles, .executables = gathered.executables};
    if (baseline)
        merge.baseline = FileContent(*baseline).snapshot();
    Modules modules = readModules(gathered, job);

    Program program{.name = printable(nameOf(gathered)), .missing = gathered.missing, .inputs = gathered.files};
    std::ranges::move(modules.missing, std::back_inserter(program.missing));
    std::ranges::sort(program.missing, {},
                      [](const MissingInput& input) { return std::tie(input.name, input.reason); });
    if (baseline)
        program.inputs.push_back(*baseline);
    sortUnique(program.inputs);

    const bool hasBitcode = !modules.facts.empty();
    for (const FileContent& firmware : hasBitcode ? std::span<const FileContent>() : gathered.firmware) {
        modules.facts.add(factsOf(firmware, job));
        modules.sources.add({firmware.path()});
    }
    if (modules.facts.empty() && !program.missing.empty())
        throw Error(program.missing.front().reason);

    Linked linked = hasBitcode ? cachedLink(modules, job) : link(modules.facts, job);
    program.graph = std::move(linked.graph);
    merge.modules = std::move(modules.facts);
    merge.sources = std::move(modules.sources);
    merge.nodes = std::move(linked.nodes);
    merge.files = std::move(linked.files);
    if (gathered.firmware.size() == 1)
        addMachineCode(program, gathered.firmware.front(), hasBitcode, merge, job);
    mergeProfiles(program, merge, job);
    return program;
}

void checkUnchanged(const Gathered& gathered)
{
    for (const Piece& piece : gathered.pieces)
        piece.file.checkUnchanged();
    for (const auto* files : {&gathered.executables, &gathered.graphs})
        std::ranges::for_each(*files, &FileContent::checkUnchanged);
}

} // namespace

Program load(const std::vector<fs::path>& inputs, const Job& job, const std::optional<fs::path>& baseline)
{
    job.report({"Finding inputs"});
    const Gathered gathered = gather(inputs, baseline, job);
    // What a rewritten file does to the readers is no fault of its content, so the change is what is reported.
    try {
        Program program = programOf(gathered, baseline, job);
        checkUnchanged(gathered);
        return program;
    } catch (const Error&) {
        checkUnchanged(gathered);
        throw;
    }
}

} // namespace arcscope
