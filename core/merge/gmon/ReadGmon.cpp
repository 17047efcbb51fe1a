#include "core/merge/gmon/ReadGmon.h"

#include "core/merge/Remainders.h"
#include "core/merge/gmon/Gaps.h"
#include "core/merge/gmon/ReturnWindows.h"
#include "core/names/Symbols.h"
#include "core/support/Sorted.h"
#include "core/support/Text.h"

#include <fmt/core.h>

#include <cmath>

namespace arcscope {
namespace {

using RoutineTimes = IdVector<RoutineId, std::optional<Time>>;

/// The bytes of code for each bin. glibc aims at four, and truncates that ratio to 16 binary places for profil(3).
double binWidth(const Gmon::Histogram& histogram)
{
    constexpr double fixedPoint = 2 * 65536;
    const double quotient =
        static_cast<double>(histogram.high - histogram.low) / static_cast<double>(histogram.bins.size());
    return quotient > 3 && quotient < 4 ? fixedPoint / std::floor(fixedPoint / quotient) : quotient;
}

/// A bin that spans several routines is shared by the bytes that each has in it, as an estimate.
void addSamples(const Gmon::Histogram& histogram, const Executable& executable, RoutineTimes& times)
{
    for (const RoutineId routine : executable.routinesIn({histogram.low, histogram.high}))
        times[routine] = times[routine].value_or(Time{});
    const double width = binWidth(histogram);
    const auto edge = [&](std::size_t bin) {
        return histogram.low + 2 * static_cast<Address>(std::ceil(static_cast<double>(bin) * width / 2));
    };
    for (std::size_t bin = 0; bin < histogram.bins.size(); ++bin) {
        if (histogram.bins[bin] == 0)
            continue;
        const AddressRange range{edge(bin), std::max(edge(bin + 1), edge(bin) + 1)};
        const std::vector<RoutineId> routines = executable.routinesIn(range);
        const auto overlap = [&](RoutineId routine) {
            const AddressRange code = executable.routines()[routine].code;
            return static_cast<double>(std::min(code.end, range.end) - std::max(code.start, range.start));
        };
        double covered = 0;
        for (const RoutineId routine : routines)
            covered += overlap(routine);
        const double seconds = static_cast<double>(histogram.bins[bin]) / histogram.samplesPerSecond;
        for (const RoutineId routine : routines)
            times[routine] = *times[routine] + Time{seconds * overlap(routine) / covered,
                                                    routines.size() > 1 ? Basis::Estimated : Basis::Measured};
    }
}

/// The routines that the profile speaks of, each list in order of address.
struct Cast {
    std::vector<RoutineId> watched;     ///< all that have a hook, whether they ran or not
    std::vector<RoutineId> ran;         ///< the program's own that an arc or a sample names
    std::vector<RoutineId> sampledOnly; ///< those with samples and no hook
};

Cast castOf(const FittedGmon& profile, const RoutineTimes& times)
{
    ProfiledCode& code = *profile.code;
    const ReturnWindows windows(profile);
    Cast cast;
    HashSet<std::string_view> hookedSymbols;
    for (const RoutineId routine : times.ids()) {
        if (code.hookOf(routine)) {
            cast.watched.push_back(routine);
            hookedSymbols.insert(withoutCloneSuffix(code[routine].symbols.front()));
        }
    }
    // The cold part of a watched function has no hook of its own.
    const auto isOwn = [&](RoutineId routine) {
        return code.hookOf(routine) ||
               (isFragment(code[routine]) && hookedSymbols.contains(withoutCloneSuffix(code[routine].symbols.front())));
    };
    for (const Gmon::Arc& arc : profile.gmon.arcs) {
        if (const std::optional<RoutineId> callee = profile.calleeOf(arc)) {
            cast.watched.push_back(*callee);
            cast.ran.push_back(*callee);
        }
        for (const RoutineId caller : windows.callersAt(arc.from)) {
            if (isOwn(caller) || isThunk(code[caller]) || !code.decodable())
                cast.ran.push_back(caller);
        }
    }
    for (const RoutineId routine : times.ids()) {
        if (times[routine] && times[routine]->amount > 0)
            (isOwn(routine) ? cast.ran : cast.sampledOnly).push_back(routine);
    }
    sortUnique(cast.watched);
    sortUnique(cast.ran);
    return cast;
}

void describeFunctions(Observations& observed, const ProfiledProgram& program, const Cast& cast,
                       const RoutineTimes& times)
{
    for (const NodeId node : program.context.graph().nodes.ids()) {
        ObservedNode& seen = observed.of(node);
        bool hasBackDoor = false;
        for (const RoutineId routine : program.nodes.routinesOf(node)) {
            const bool watched = std::ranges::binary_search(cast.watched, routine);
            seen.watched |= watched;
            seen.callsWatched = !program.context.graph().nodes[node].native;
            hasBackDoor |= !watched && !isFragment(program.code[routine]) && !isThunk(program.code[routine]);
            if (const std::optional<Time> time = times[routine]) {
                const std::size_t owners = program.nodes.nodesOf(routine).size();
                const Time share{time->amount / static_cast<double>(owners),
                                 owners > 1 ? Basis::Estimated : time->basis};
                seen.selfTime = seen.selfTime.value_or(Time{}) + share;
            }
        }
        // A header's function may also have a copy in a file that was built without -pg.
        if (seen.watched && hasBackDoor)
            observed.arcs.push_back({std::nullopt, node, unrecorded});
    }
}

} // namespace

Observations readGmon(const FileContent& profile, MergeContext& context)
{
    const FittedGmon fitted = fitToExecutable(profile, context);
    ProfiledCode& code = *fitted.code;
    const Executable& executable = code.executable();
    RoutineTimes times(executable.routines().size());
    for (const Gmon::Histogram& histogram : fitted.gmon.histograms)
        addSamples(histogram, executable, times);
    const Cast cast = castOf(fitted, times);

    DebugInfo debugInfo(executable, context.job());
    RoutineNodes nodes(executable, debugInfo, context);
    nodes.matchByName(cast.ran);
    requireSameProgram(profile, code, nodes, cast.watched, context);

    Observations observed;
    const bool hasBitcode = !context.wasAdded(NodeId{});
    observed.records = fitted.gmon.arcs.size();
    observed.matchedRecords = std::ranges::count_if(fitted.gmon.arcs, [&](const Gmon::Arc& arc) {
        const std::optional<RoutineId> callee = fitted.calleeOf(arc);
        const std::optional<NodeId> node = callee ? nodes.nodeOf(*callee) : std::nullopt;
        return hasBitcode ? node && !context.wasAdded(*node) : callee.has_value();
    });
    std::vector<RoutineId> own = cast.ran;
    if (!hasBitcode) {
        own.insert(own.end(), cast.watched.begin(), cast.watched.end());
        sortUnique(own);
    }
    nodes.addMissing(own, false);
    nodes.addMissing(cast.sampledOnly, true);

    debugInfo.expectInlining(cast.ran);
    Routes routes(context.graph());
    Inlining inlining(code, debugInfo, nodes, context, routes);
    const ProfiledProgram program{context, code, nodes, routes, inlining};
    observed.arcs = attributeArcs(fitted, program);
    describeFunctions(observed, program, cast, times);
    markUnrecordedCalls(observed, program, fitted.summary);
    if (fitted.gmon.superseded)
        context.warn(profile, "its last profile is damaged or cut short, so an earlier one is shown.");
    if (fitted.gmon.lostSamples > 0) {
        for (ObservedNode& node : observed.nodes)
            node.selfTime = node.selfTime ? std::optional(*node.selfTime + Time{0, Basis::Estimated}) : std::nullopt;
        context.warn(profile,
                     counted(fitted.gmon.lostSamples, "sample") + " fell into a full bin, so times are lower bounds.");
    }
    if (fitted.gmon.lostCalls > 0) {
        doubtEveryCount(observed);
        context.warn(
            profile,
            fmt::format("the target's table was full, and {} lost. Counts are lower bounds; raise ARCSCOPE_ARCS.",
                        counted(fitted.gmon.lostCalls, "call was", "calls were")));
    } else if (fitted.gmon.arcs.empty()) {
        doubtEveryCount(observed);
        if (cast.watched.empty())
            context.warn(profile,
                         "it holds samples but no calls. For counts, give -pg when compiling as well as when linking.");
    } else if (startsThreads(observed, program)) {
        doubtEveryCount(observed);
        context.warn(profile,
                     "the program starts threads, and -pg loses calls when they overlap. Its counts are lower bounds.");
    }
    return observed;
}

} // namespace arcscope
