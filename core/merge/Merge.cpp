#include "core/merge/Merge.h"

#include "core/merge/Formats.h"
#include "core/merge/Place.h"
#include "core/merge/Sum.h"
#include "core/merge/llvm/ReadLlvm.h"
#include "core/profile/Arcs.h"
#include "core/support/Error.h"

#include "core/support/Text.h"

namespace arcscope {
namespace {

/// A function with no bitcode has no edges, so the calls that it was seen to make stand in for them.
void addObservedEdges(Graph& graph, std::span<const Observations> runs, const MergeContext& context)
{
    std::vector<std::pair<NodeId, NodeId>> calls;
    for (const Observations& run : runs) {
        for (const ObservedArc& arc : run.arcs) {
            if (arc.from && context.wasAdded(*arc.from) && arc.count.value > 0)
                calls.emplace_back(*arc.from, arc.to);
        }
    }
    if (!calls.empty())
        graph.addCalls(std::move(calls));
}

/// The file's name, or its whole path where another profile has that name too.
std::string runName(const FileContent& profile, std::span<const FileContent> all)
{
    const std::filesystem::path name = profile.path().filename();
    const auto namesakes =
        std::ranges::count(all, name, [](const FileContent& file) { return file.path().filename(); });
    return printable((namesakes > 1 ? profile.path() : name).string());
}

} // namespace

bool isProfile(std::string_view bytes, Search search)
{
    return formatOf(bytes, search) != nullptr;
}

std::vector<std::filesystem::path> binariesOf(const FileContent& profile)
{
    return arcs::recognise(profile.bytes()) ? arcs::parse(profile).binaries : std::vector<std::filesystem::path>();
}

void mergeProfiles(Program& program, const MergeInputs& inputs, const Job& job)
{
    // The profile that bitcode carries is older than any that is given.
    const bool carried = inputs.profiles.empty() && std::ranges::any_of(inputs.modules, &facts::Facts::profiled);
    if (inputs.profiles.empty() && !carried) {
        if (inputs.baseline)
            throw Error(inputs.baseline->path(), "there is no run to compare this baseline with",
                        "Add a profile to the inputs");
        return;
    }
    std::vector<FileContent> profiles = inputs.profiles;
    std::ranges::sort(profiles, {}, &FileContent::path);
    if (inputs.baseline)
        profiles.push_back(*inputs.baseline);

    MergeContext context(program, inputs, job);
    std::vector<Observations> observed;
    std::vector<std::string> names;
    if (carried) {
        observed.push_back(readCarriedCounts(context));
        names.emplace_back("-fprofile-use");
    }
    for (const FileContent& profile : profiles) {
        job.report({"Reading profiles", observed.size(), profiles.size()});
        const ProfileFormat* format = formatOf(profile.bytes(), Search::Throughout);
        if (format == nullptr)
            throw Error(profile.path(), "this is not a profile in a format that Arcscope reads", "Leave it out");
        observed.push_back(format->read(profile, context));
        names.push_back(runName(profile, profiles));
    }

    addObservedEdges(program.graph, observed, context);
    for (std::size_t i = 0; i < observed.size(); ++i) {
        job.report({"Placing counts", i, observed.size()});
        Run run{names[i],         {}, observed[i].records, observed[i].matchedRecords, observed[i].controlFlow,
                observed[i].trace};
        run.counts = placeCounts(program.graph, std::move(observed[i]));
        if (inputs.baseline && i + 1 == observed.size()) {
            program.baseline = std::move(run);
            break;
        }
        program.counts = program.runs.empty() ? run.counts : sumOf(program.counts, run.counts);
        program.runs.push_back(std::move(run));
    }
}

} // namespace arcscope
