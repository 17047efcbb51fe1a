#include "core/binary/DebugInfo.h"

#include "core/support/Codec.h"
#include "core/support/Installation.h"
#include "core/support/Parallel.h"
#include "core/support/Process.h"

namespace arcscope {

DebugInfo::DebugInfo(const Executable& executable, const Job& job) : m_executable(executable), m_job(job) {}

std::string DebugInfo::ask(const char* question, std::span<const Address> addresses) const
{
    const std::string_view bytes = m_executable.bytes();
    const std::string asked = encoded(std::vector(addresses.begin(), addresses.end()));
    Outcome outcome =
        runProcess({.arguments = {installedPart("arcscope-dwarf"), question, std::to_string(bytes.size())},
                    .input = bytes,
                    .moreInput = asked,
                    .timeLimit = readingTime(bytes.size())},
                   m_job.stop);
    if (!outcome.succeeded())
        throw Error(m_executable.path(), "its debug information is damaged, and LLVM's reader failed on it",
                    "Link it again, or give a copy that `strip --strip-debug` has made");
    return std::move(outcome.output);
}

/// Neighbouring addresses lie in the same units, so each core takes a stretch of them.
template <class Answer>
std::vector<Answer> DebugInfo::askEach(const char* question, std::span<const Address> addresses) const
{
    constexpr std::size_t fewestWorthACore = 1000;
    if (addresses.empty() || !m_executable.hasDebugInfo())
        return std::vector<Answer>(addresses.size());
    const std::size_t parts = std::min(coreCount(), 1 + addresses.size() / fewestWorthACore);
    std::vector<Answer> answers(addresses.size());
    parallelFor(parts, [&](std::size_t part) {
        const std::size_t first = addresses.size() * part / parts;
        const std::size_t count = addresses.size() * (part + 1) / parts - first;
        auto some = decoded<std::vector<Answer>>(ask(question, addresses.subspan(first, count)));
        some.resize(count);
        std::ranges::move(some, std::span(answers).subspan(first).begin());
    });
    return answers;
}

template <class Answer> void DebugInfo::learn(Topic<Answer>& topic, std::span<const RoutineId> routines)
{
    std::vector<Address> starts;
    for (const RoutineId routine : routines) {
        if (const Address start = m_executable.routines()[routine].code.start; !topic.known.contains(start))
            starts.push_back(start);
    }
    std::ranges::sort(starts);
    std::vector<Answer> answers = askEach<Answer>(topic.question, starts);
    for (std::size_t index = 0; index < starts.size(); ++index)
        topic.known.try_emplace(starts[index], std::move(answers[index]));
}

template <class Answer> const Answer& DebugInfo::answerFor(Topic<Answer>& topic, const Routine& routine)
{
    if (const auto all = m_executable.routines().ids(); !topic.known.contains(routine.code.start))
        learn(topic, std::vector<RoutineId>(all.begin(), all.end()));
    return topic.known.at(routine.code.start);
}

void DebugInfo::expectDefinitions(std::span<const RoutineId> routines)
{
    learn(m_definitions, routines);
}

void DebugInfo::expectInlining(std::span<const RoutineId> routines)
{
    std::vector<RoutineId> inlining;
    std::ranges::copy_if(routines, std::back_inserter(inlining),
                         [this](RoutineId routine) { return mayInline(m_executable.routines()[routine]); });
    learn(m_inlining, inlining);
}

std::optional<SourcePlace> DebugInfo::definitionOf(const Routine& routine)
{
    return answerFor(m_definitions, routine);
}

std::optional<bool> DebugInfo::isOptimised(const Routine& routine)
{
    const std::optional<UnitTraits>& traits = answerFor(m_traits, routine);
    return traits ? std::optional(traits->optimised) : std::nullopt;
}

bool DebugInfo::mayInline(const Routine& routine)
{
    return answerFor(m_traits, routine).value_or(UnitTraits{}).inlines;
}

std::vector<InlinedBody> DebugInfo::inlinedIn(const Routine& routine)
{
    return mayInline(routine) ? answerFor(m_inlining, routine) : std::vector<InlinedBody>();
}

std::vector<std::optional<SourcePlace>> DebugInfo::linesAt(std::span<const Address> addresses) const
{
    return askEach<std::optional<SourcePlace>>("lines", addresses);
}

std::vector<DynamicClass> DebugInfo::dynamicClasses() const
{
    return m_executable.hasDebugInfo() ? decoded<std::vector<DynamicClass>>(ask("classes", {}))
                                       : std::vector<DynamicClass>();
}

} // namespace arcscope
