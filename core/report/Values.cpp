#include "core/graph/Trace.h"
#include "core/report/Reports.h"
#include "core/support/Error.h"
#include "core/support/Text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace arcscope::reporting {
namespace {

Readings readingsOf(const Trace& trace, const TraceRecord& record)
{

    const std::span<const std::uint64_t> values = trace.valuesOf(record);
    Readings readings;
    for (const TracedVariable& variable : trace.points[record.point].variables) {
        readings.push_back({variable.name, nameOf(variable.role), textOf(variable.type, values[readings.size()])});
    }
    return readings;
}

} // namespace

Report tracedValues(const ReportSubject& subject)
{
    std::vector<const Run*> runs = subject.runs;
    std::erase_if(runs, [](const Run* run) { return !run->trace; });
    if (runs.empty())
        throw Error("No profile holds values. Build the program with arcscope-cc --arcscope-trace=PATTERN, where the "
                    "pattern names the functions to trace, run it, and add the profile that it writes to the inputs.");

    const Extent extent(subject);
    const bool threaded = std::ranges::any_of(runs, [](const Run* run) {
        return std::ranges::any_of(run->trace->records, [](const TraceRecord& record) { return record.thread > 1; });
    });
    Report report{.columns = {{"run", runs.size() > 1 ? "Run" : ""},
                              {"thread", threaded ? "Thread" : "", Kind::Number},
                              {"depth", {}},
                              functionColumn,
                              {"leaving", "Leaving"},
                              placeColumn,
                              {"values", "Values"}}};
    std::uint64_t dropped = 0;
    for (const Run* run : runs) {
        const Trace& trace = *run->trace;
        dropped += trace.dropped;
        for (const TraceRecord& record : trace.records) {
            const TracePoint& point = trace.points[record.point];
            if (!extent.holds(point.function))
                continue;
            report.rows.push_back({{run->name, std::uint64_t{record.thread}, std::uint64_t{record.depth},
                                    point.function, point.block ? fmt::format("B{}", indexOf(*point.block)) : "exit",
                                    cellOf(point.position), readingsOf(trace, record)},
                                   point.function,
                                   point.position,
                                   record.depth});
        }
    }
    // The records of the outer calls may all have been dropped.
    const unsigned least =
        report.rows.empty() ? 0 : std::ranges::min_element(report.rows, {}, &ReportRow::indent)->indent;
    for (ReportRow& row : report.rows)
        row.indent -= least;

    report.headline = fmt::format("{}, oldest first. The buffer dropped {}.", counted(report.rows.size(), "record"),
                                  dropped > 0 ? counted(dropped, "earlier one") : "none");
    report.facts = {{"dropped", dropped}};
    return report;
}

} // namespace arcscope::reporting
