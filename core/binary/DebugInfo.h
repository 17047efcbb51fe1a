#pragma once

#include "core/binary/Described.h"
#include "core/support/Job.h"

#include <span>

namespace arcscope {

/// An executable's DWARF. A process of its own reads it, since LLVM's reader may crash on damage; each function then
/// throws Error. What is missing gives empty answers. For one thread at a time.
///
/// The first question of a kind is answered for all routines, unless `expect` has named fewer and it is among them.
class DebugInfo {
public:
    /// Both must outlive this.
    DebugInfo(const Executable& executable, const Job& job);

    /// Reads now what will be asked of these routines, which spares reading about the others.
    void expectDefinitions(std::span<const RoutineId> routines);
    void expectInlining(std::span<const RoutineId> routines);

    /// Where the routine's function is defined.
    std::optional<SourcePlace> definitionOf(const Routine& routine);
    std::optional<bool> isOptimised(const Routine& routine);
    std::vector<InlinedBody> inlinedIn(const Routine& routine);

    /// The line that each instruction was compiled from.
    std::vector<std::optional<SourcePlace>> linesAt(std::span<const Address> addresses) const;

    /// With their bases, each once.
    std::vector<DynamicClass> dynamicClasses() const;

private:
    template <class Answer> struct Topic {
        const char* question;
        HashMap<Address, Answer> known;
    };

    std::string ask(const char* question, std::span<const Address> addresses) const;
    template <class Answer> std::vector<Answer> askEach(const char* question, std::span<const Address> addresses) const;
    template <class Answer> void learn(Topic<Answer>& topic, std::span<const RoutineId> routines);
    template <class Answer> const Answer& answerFor(Topic<Answer>& topic, const Routine& routine);
    bool mayInline(const Routine& routine);

    const Executable& m_executable;
    const Job& m_job;
    Topic<std::optional<SourcePlace>> m_definitions{"definitions"};
    Topic<std::optional<UnitTraits>> m_traits{"traits"};
    Topic<std::vector<InlinedBody>> m_inlining{"inlining"};
};

} // namespace arcscope
