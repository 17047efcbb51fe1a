#include "core/report/Reports.h"

#include "core/support/Text.h"

#include <array>

namespace arcscope {
namespace {

using namespace reporting;
using enum ReportKind;

struct Entry {
    ReportInfo info;
    Report (*make)(const ReportSubject&);
};

constexpr std::array entries{
    Entry{{Summary, "summary", "Summary"}, summary},
    Entry{{Hottest, "hottest", "Hottest functions", true}, hottestFunctions},
    Entry{{Arcs, "arcs", "Hottest arcs", true}, hottestArcs},
    Entry{{Cycles, "cycles", "Recursion cycles"}, cycles},
    Entry{{Unreachable, "unreachable", "Unreachable code"}, unreachable},
    Entry{{NeverRan, "never-ran", "Reachable code that never ran"}, reachableButIdle},
    Entry{{SingleTarget, "single-target", "Dispatched calls with one target"}, singleTargets},
    Entry{{Unexplained, "unexplained", "Arcs that the graph lacks"}, unexplainedArcs},
    Entry{{Unresolved, "unresolved", "Unresolved calls"}, unresolvedCalls},
    Entry{{Changes, "changes", "Changes since the baseline", true}, changes},
    Entry{{Stack, "stack", "Worst-case stack depth"}, stackDepths},
    Entry{{Edges, "edges", "Control-flow edges"}, flowEdges},
    Entry{{ReportKind::Trace, "trace", "Traced values"}, tracedValues},
    Entry{{Path, "path", "Shortest path of calls"}, shortestPath},
};

constexpr auto infos = [] {
    std::array<ReportInfo, entries.size()> all;
    for (std::size_t i = 0; i < all.size(); ++i)
        all[i] = entries[i].info;
    return all;
}();

} // namespace

ReportSubject subjectOf(const Program& program, ViewOptions view)
{
    ReportSubject subject{program, countsOf(program, view), {}, std::move(view)};
    for (const Run& run : runsOf(program, subject.view))
        subject.runs.push_back(&run);
    return subject;
}

std::span<const ReportInfo> reportKinds()
{
    return infos;
}

const ReportInfo& infoOf(ReportKind kind)
{
    return infos[indexOf(kind)];
}

Report makeReport(ReportKind kind, const ReportSubject& subject)
{
    Report report = entries[indexOf(kind)].make(subject);
    if (const std::size_t missing = subject.program.missing.size(); missing > 0)
        report.notes.insert(report.notes.begin(), "Incomplete: " + counted(missing, "input") + " could not be used.");
    return report;
}

} // namespace arcscope
