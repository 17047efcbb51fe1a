#include "core/report/Reports.h"
#include "core/support/Error.h"
#include "core/support/Text.h"

#include <fmt/core.h>

#include <algorithm>
#include <map>

namespace arcscope::reporting {
namespace {

struct Comparison {
    std::optional<Count> before;
    std::optional<Count> after;

    std::uint64_t size() const { return before && after ? Difference{*before, *after}.size() : 0; }
    bool isNew() const { return isExact(before) && before->value == 0 && rankOf(after) > 0; }
    bool hasVanished() const { return isExact(after) && after->value == 0 && rankOf(before) > 0; }
};

/// Keyed by the callee, then the caller.
using ArcComparisons = std::map<std::pair<NodeId, std::optional<NodeId>>, Comparison>;

/// An arc that a run lacks did not happen, if the run was watching both of its ends.
std::optional<Count> countOfAbsent(const Counts& counts, std::optional<NodeId> caller, NodeId callee)
{
    const bool watched = isExact(counts.of(callee)) && (!caller || counts.of(*caller));
    return watched ? std::optional(Count{0, Basis::Derived}) : std::nullopt;
}

ArcComparisons compareArcs(const Counts& before, const Counts& after)
{
    ArcComparisons arcs;
    for (const Arc& arc : before.arcs)
        arcs[{arc.to, arc.from}] = {arc.count, countOfAbsent(after, arc.from, arc.to)};
    for (const Arc& arc : after.arcs) {
        const Comparison fresh{countOfAbsent(before, arc.from, arc.to)};
        arcs.try_emplace({arc.to, arc.from}, fresh).first->second.after = arc.count;
    }
    return arcs;
}

ReportRow rowOf(Cell function, Cell caller, const Comparison& counts, std::optional<Position> place)
{
    const std::string_view mark = counts.isNew() ? "new" : counts.hasVanished() ? "vanished" : "";
    return {{std::move(function), std::move(caller), cellOf(counts.before), cellOf(counts.after),
             differenceOf(counts.before, counts.after), mark.empty() ? Cell() : std::string(mark), cellOf(place)}};
}

std::uint64_t sizeOf(const ReportRow& row)
{
    constexpr std::size_t changeColumn = 4;
    const auto* change = std::get_if<Difference>(&row.cells[changeColumn]);
    return change ? change->size() : 0;
}

} // namespace

Report changes(const ReportSubject& subject)
{
    requireCounts(subject);
    if (subject.view.baseline == nullptr)
        throw Error("This needs a profile to compare with. Name it with --baseline.");
    const Graph& graph = subject.program.graph;
    const Counts& before = *subject.view.baseline;
    const Counts& after = subject.counts;
    const ArcComparisons arcs = compareArcs(before, after);
    const Extent extent(subject);

    Report report{.columns = {functionColumn,
                              {"caller", "From", Kind::Name},
                              {"before", "Before", Kind::Number},
                              {"after", "After", Kind::Number},
                              {"change", "Change", Kind::Number},
                              {"mark", "Mark"},
                              placeColumn},
                  .partsKey = "arcs"};
    std::size_t newArcs = 0;
    std::size_t vanishedArcs = 0;
    std::size_t incomparable = 0;
    for (const NodeId node : graph.nodes.ids()) {
        if (graph.nodes[node].abstract || !extent.holds(node))
            continue;
        const Comparison entries{before.of(node), after.of(node)};
        incomparable += entries.before.has_value() != entries.after.has_value() ? 1 : 0;
        std::vector<ReportRow> parts;
        for (auto arc = arcs.lower_bound({node, {}}); arc != arcs.end() && arc->first.first == node; ++arc) {
            const auto& [ends, counts] = *arc;
            if (counts.size() == 0)
                continue;
            newArcs += counts.isNew() ? 1 : 0;
            vanishedArcs += counts.hasVanished() ? 1 : 0;
            const auto site = ends.second ? siteOf(graph, *ends.second, node) : std::nullopt;
            ReportRow& part = parts.emplace_back(rowOf({}, cellOf(ends.second), counts, site));
            part.node = ends.second.value_or(node);
            part.site = site;
        }
        if (entries.size() == 0 && parts.empty())
            continue;
        std::ranges::stable_sort(parts, std::greater(), sizeOf);
        ReportRow& row = report.rows.emplace_back(rowOf(node, {}, entries, graph.nodes[node].position));
        row.node = node;
        row.parts = std::move(parts);
    }
    std::ranges::stable_sort(report.rows, std::greater(), sizeOf);

    report.headline = fmt::format("The calls of {} changed: {}, {} vanished.", counted(report.rows.size(), "function"),
                                  counted(newArcs, "new arc"), withCommas(vanishedArcs));
    report.facts = {{"newArcs", newArcs}, {"vanishedArcs", vanishedArcs}};
    if (incomparable > 0)
        report.notes.push_back("Only one side has a count for " + counted(incomparable, "function") +
                               ". Those are not compared.");
    return report;
}

} // namespace arcscope::reporting
