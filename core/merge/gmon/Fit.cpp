#include "core/merge/gmon/Fit.h"

#include "core/binary/Nios2Instruction.h"
#include "core/names/Symbols.h"
#include "core/profile/Capture.h"
#include "core/support/Error.h"
#include "core/support/Text.h"

#include <algorithm>

namespace arcscope {
namespace {

constexpr std::string_view giveTheRightOne = "Give the executable that wrote the profile, or run this one again";

bool isSummary(const Gmon& gmon, const Executable& executable)
{
    const auto startsRoutine = [&](Address address) { return executable.routineStartingAt(address).has_value(); };
    return !gmon.arcs.empty() && std::ranges::all_of(gmon.arcs, startsRoutine, &Gmon::Arc::self);
}

/// How far the end of the samples lies from the end of the code. glibc only rounds the one up to the other.
std::uint64_t distanceFromEnd(const FittedGmon& fitted)
{
    const std::optional<Address> end = fitted.code->executable().addressOf("etext");
    if (!end || fitted.gmon.histograms.empty())
        return 0;
    const Address high = std::ranges::max(fitted.gmon.histograms, {}, &Gmon::Histogram::high).high;
    return std::max(high, *end) - std::min(high, *end);
}

/// On Nios II a caller is a return address, or in the files of Altera's tools and ours the address of the call. This
/// makes each the first. Returns false when they are neither.
bool leadToReturns(Gmon& gmon, const Executable& executable)
{
    const auto areCalls = [&](Address before) {
        return std::ranges::all_of(gmon.arcs, [&](const Gmon::Arc& arc) {
            const auto word = executable.wordAt(arc.from - before);
            const nios2::Op op = nios2::Instruction{word.value_or(0)}.op();
            // What a thread starts in, or a boot loader calls, has no caller here.
            return !word || op == nios2::Op::Call || op == nios2::Op::Callr || !executable.routineAt(arc.from) ||
                   executable.routines()[*executable.routineAt(arc.from)].label;
        });
    };
    if (!areCalls(0))
        return areCalls(nios2::wordSize);
    for (Gmon::Arc& arc : gmon.arcs)
        arc.from += nios2::wordSize;
    return true;
}

/// Throws Error with the reason why this executable cannot have written the profile.
FittedGmon fit(const FileContent& profile, const Executable& executable)
{
    if (executable.routines().empty())
        throw Error(executable.path(), "it has no symbols, which gmon.out needs",
                    "Give the executable as it was before it was stripped");
    FittedGmon fitted{
        !isGmon(profile.bytes()) && isCapture(profile.bytes())
            ? parseCapture(profile, executable.addressOf("alt_gmon_data"))
            : parseGmon(profile.path(), profile.bytes(), {executable.pointerSize(), executable.byteOrder()}),
        std::make_unique<ProfiledCode>(executable)};
    const Gmon& gmon = fitted.gmon;
    fitted.summary = isSummary(gmon, executable);
    const auto refuse = [&](std::string_view reason) {
        throw Error(profile.path(),
                    fmt::format("this profile does not belong to {}: {}", executable.path().string(), reason),
                    giveTheRightOne);
    };

    if (gmon.arcs.empty() && gmon.histograms.empty())
        throw Error(profile.path(), "the profile holds neither calls nor samples",
                    "Compile and link the program with -pg, and run it to its end");
    const auto strays = static_cast<std::size_t>(
        std::ranges::count_if(gmon.arcs, [&](const Gmon::Arc& arc) { return !fitted.calleeOf(arc); }));
    // Code that has moved at all is another build, so only the odd routine that we cannot decode is forgiven.
    if (strays * 50 > gmon.arcs.size())
        refuse(fmt::format("{} of its {} lead to no function there that was built with -pg", withCommas(strays),
                           counted(gmon.arcs.size(), "arc")));

    if (executable.machine() == nios2::elfMachine && !fitted.summary && !leadToReturns(fitted.gmon, executable))
        refuse("its callers are not at that program's call instructions");

    constexpr std::uint64_t rounding = 16;
    const auto coversCode = [&](const Gmon::Histogram& histogram) {
        return !executable.routinesIn({histogram.low, histogram.high}).empty();
    };
    if (gmon.arcs.empty() && (std::ranges::none_of(gmon.histograms, coversCode) || distanceFromEnd(fitted) > rounding))
        refuse("its samples cover other addresses than that program's code");
    return fitted;
}

bool isOwnFunction(std::string_view name)
{
    return name != "main" && !name.starts_with("std::") && !name.starts_with('_') && !name.starts_with("operator");
}

} // namespace

std::optional<RoutineId> FittedGmon::calleeOf(const Gmon::Arc& arc) const
{
    const std::optional<RoutineId> routine = code->executable().routineAt(arc.self);
    return routine && (summary || !code->decodable() || code->hookOf(*routine) == arc.self) ? routine : std::nullopt;
}

FittedGmon fitToExecutable(const FileContent& profile, MergeContext& context)
{
    const std::vector<const Executable*> executables = context.executablesFor(profile);
    std::optional<FittedGmon> best;
    std::vector<std::string> objections;
    for (const Executable* executable : executables) {
        context.job().throwIfStopped();
        try {
            FittedGmon fitted = fit(profile, *executable);
            if (!best || distanceFromEnd(fitted) < distanceFromEnd(*best))
                best = std::move(fitted);
        } catch (const Error& error) {
            objections.emplace_back(error.what());
        }
    }
    if (best) {
        context.noteUseOf(best->code->executable());
        return std::move(*best);
    }
    // A damaged profile draws the same objection from every executable.
    if (!objections.empty() && std::ranges::count(objections, objections.front()) == std::ssize(objections))
        throw Error(objections.front());
    if (context.executablesWereGiven())
        throw Error(profile.path(),
                    fmt::format("this profile belongs to none of the {}", counted(executables.size(), "executable")),
                    giveTheRightOne);
    throw Error(profile.path(),
                "this profile holds only addresses, and its executable is neither among the inputs nor beside it",
                "Add the program that was built with -pg and wrote it");
}

void requireSameProgram(const FileContent& profile, const ProfiledCode& code, const RoutineNodes& nodes,
                        std::span<const RoutineId> watched, const MergeContext& context)
{
    std::size_t inBitcode = 0;
    std::size_t inBoth = 0;
    for (const NodeId id : context.graph().nodes.ids()) {
        const Node& node = context.graph().nodes[id];
        if (!node.native && !node.abstract && !node.library && !context.wasAdded(id) &&
            isOwnFunction(node.qualifiedName)) {
            ++inBitcode;
            inBoth += nodes.routinesOf(id).empty() ? 0 : 1;
        }
    }
    // The bitcode may cover only a part of the program, and the optimiser may have left few of its functions.
    // So one side must be well matched, and either will do.
    constexpr std::size_t slack = 3;
    if (inBoth * slack >= inBitcode)
        return;
    const auto onlyInExecutable = static_cast<std::size_t>(std::ranges::count_if(watched, [&](RoutineId routine) {
        return !nodes.nodeOf(routine) &&
               isOwnFunction(demangle(canonicalSymbol(code[routine].symbols.front())).qualified);
    }));
    if (inBoth * slack >= inBoth + onlyInExecutable)
        return;
    throw Error(profile.path(),
                fmt::format("this is a profile of another program: {}, which wrote it, has {} of the {} in the bitcode",
                            code.executable().path().string(), withCommas(inBoth), counted(inBitcode, "function")),
                "Give bitcode and a profile of the same sources");
}

} // namespace arcscope
