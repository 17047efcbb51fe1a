#include "core/counters/Counters.h"

#include "core/facts/Storage.h"
#include "core/support/Codec.h"
#include "core/support/Installation.h"
#include "core/support/Process.h"
#include "core/support/Text.h"

#include <fmt/ranges.h>

namespace arcscope {
namespace {

std::filesystem::path helper()
{
    return installedPart("arcscope-counters");
}

Outcome ask(std::vector<std::string> arguments, std::string_view input, std::string_view moreInput,
            const std::stop_token& stop)
{
    arguments.insert(arguments.begin(), helper());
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
                                             const facts::CounterProfile& profile, Cache& cache,
                                             const std::stop_token& stop)
{
    const std::string names = facts::encode({.files = facts.files, .functions = facts.functions});
    std::vector<std::string> arguments{profile.irLevel ? "generate" : "map", std::to_string(bitcode.size()),
                                       std::to_string(index)};
    if (profile.entryFirst)
        arguments.emplace_back("-pgo-instrument-entry");
    if (profile.loopEntries)
        arguments.emplace_back("-pgo-instrument-loop-entries");
    const std::string key = fmt::format("counters {} {} {} {}", stampOf(helper()), fmt::join(arguments, " "),
                                        digestOf(bitcode), digestOf(names));
    if (const auto entry = cache.find(key))
        return decoded<facts::CounterMap>(entry->bytes);

    const Outcome outcome = ask(arguments, bitcode, names, stop);
    if (!outcome.succeeded())
        return std::nullopt;
    cache.keep(key, outcome.output);
    return decoded<facts::CounterMap>(outcome.output);
}

} // namespace arcscope
