#include "core/counters/Counters.h"

#include "core/facts/Storage.h"
#include "core/support/Codec.h"
#include "core/support/Installation.h"
#include "core/support/Process.h"
#include "core/support/Text.h"

namespace arcscope {
namespace {

Outcome ask(std::vector<std::string> arguments, std::string_view input, std::string_view moreInput,
            const std::stop_token& stop)
{
    arguments.insert(arguments.begin(), installedPart("arcscope-counters"));
    return runProcess({.arguments = std::move(arguments),
                       .input = input,
                       .moreInput = moreInput,
                       .timeLimit = readingTime(input.size())},
                      stop);
}

} // namespace

facts::CounterProfile readWithLlvm(const FileContent& profile, const std::stop_token& stop)
{
    const Outcome outcome = ask({"profile"}, withoutByteOrderMark(profile.bytes()), {}, stop);
    if (!outcome.succeeded())
        throw Error(profile.path(),
                    outcome.signal != 0 ? fmt::format("the profile is damaged, and LLVM's reader {} on it",
                                                      outcome.timedOut ? "hung" : "crashed")
                                        : "LLVM 22 cannot read the profile (" + firstLineOf(outcome.errors) + ")",
                    "Open the .profraw files that it was merged from");
    return decoded<facts::CounterProfile>(outcome.output);
}

std::optional<facts::CounterMap> mapCounters(std::string_view bitcode, std::uint32_t index, const facts::Facts& facts,
                                             const facts::CounterProfile& profile, const std::stop_token& stop)
{
    const facts::Facts names{.files = facts.files, .functions = facts.functions};
    std::vector<std::string> arguments{profile.irLevel ? "generate" : "map", std::to_string(bitcode.size()),
                                       std::to_string(index)};
    if (profile.entryFirst)
        arguments.emplace_back("-pgo-instrument-entry");
    if (profile.loopEntries)
        arguments.emplace_back("-pgo-instrument-loop-entries");
    const Outcome outcome = ask(arguments, bitcode, facts::encode(names), stop);
    return outcome.succeeded() ? std::optional(decoded<facts::CounterMap>(outcome.output)) : std::nullopt;
}

} // namespace arcscope
