#include "core/report/Reports.h"
#include "core/select/Reach.h"
#include "core/support/Error.h"
#include "core/support/Text.h"

#include <algorithm>

// Code that cannot run, and code that did not.

namespace arcscope::reporting {
namespace {

using namespace selection;

bool hasBody(const Node& node)
{
    return !node.native && !node.abstract;
}

/// All that may be entered from the roots. Filters narrow what is listed, never what can run.
IdVector<NodeId, bool> reachableFrom(const ReportSubject& subject, std::vector<NodeId> pending)
{
    const ViewOptions everything;
    const Walk walk(subject.program.graph, subject.counts, everything, false);
    IdVector<NodeId, bool> entered(walk.graph.nodes.size());
    for (const NodeId root : pending)
        entered[root] = true;
    HashSet<NodeId> opened;
    while (!pending.empty()) {
        const NodeId node = pending.back();
        pending.pop_back();
        for (const Hop& hop : walk.hops(node, Direction::Callees, walk.graph.nodes[node].abstract, &opened)) {
            if (hop.entered && !entered[hop.node]) {
                entered[hop.node] = true;
                pending.push_back(hop.node);
            }
        }
    }
    return entered;
}

/// What the system starts, and what was seen to run: a signal handler or a plugin's function has no caller.
std::vector<NodeId> knownStarts(const ReportSubject& subject)
{
    std::vector<NodeId> starts;
    for (const NodeId node : subject.program.graph.nodes.ids()) {
        const Node& function = subject.program.graph.nodes[node];
        if (function.entry || (!function.abstract && rankOf(subject.counts.of(node)) > 0))
            starts.push_back(node);
    }
    return starts;
}

void sortByPlace(const Graph& graph, std::vector<NodeId>& nodes)
{
    std::ranges::stable_sort(nodes, {}, [&](NodeId node) {
        const auto& at = graph.nodes[node].position;
        return std::tuple(!at, at ? std::string_view(graph.files[at->file].path) : "", at ? at->line : 0);
    });
}

/// The most frequent function that may call `node`, if any ran.
std::optional<NodeId> activeCallerOf(const Walk& walk, NodeId node)
{
    std::optional<NodeId> best;
    std::uint64_t most = 0;
    for (const Hop& hop : walk.hops(node, Direction::Callers)) {
        if (const std::uint64_t calls = rankOf(walk.counts.of(hop.node)); hop.entered && calls > most) {
            best = hop.node;
            most = calls;
        }
    }
    return best;
}

} // namespace

Report unreachable(const ReportSubject& subject)
{
    const Graph& graph = subject.program.graph;
    std::vector<NodeId> roots = knownStarts(subject);
    if (subject.view.roots.empty() && std::ranges::none_of(graph.nodes, isMain))
        throw Error("The inputs have no main, so any function may be called from outside. Name the entry points "
                    "with --root.");
    roots.insert(roots.end(), subject.view.roots.begin(), subject.view.roots.end());
    const IdVector<NodeId, bool> reachable = reachableFrom(subject, roots);

    ViewOptions filters = subject.view;
    filters.roots.clear();
    filters.depth.reset();
    filters.callers.reset();
    filters.pathTo.reset();
    Extent extent(subject, filters);
    std::vector<NodeId> found;
    std::ranges::copy_if(graph.nodes.ids(), std::back_inserter(found), [&](NodeId node) {
        return hasBody(graph.nodes[node]) && !reachable[node] && extent.admits(node);
    });
    sortByPlace(graph, found);

    Report report{.headline = counted(found.size(), "function") + " cannot be reached.",
                  .columns = {functionColumn, placeColumn}};
    for (const NodeId node : found)
        report.rows.push_back({{node, cellOf(graph.nodes[node].position)}, node});
    if (!found.empty())
        report.notes.emplace_back("Code outside the inputs may still call these: through dlsym, as a plugin, or "
                                  "from assembly.");
    extent.noteOmissions(report);
    return report;
}

Report reachableButIdle(const ReportSubject& subject)
{
    requireCounts(subject);
    const Graph& graph = subject.program.graph;
    const Counts& counts = subject.counts;
    std::vector<NodeId> roots = knownStarts(subject);
    roots.insert(roots.end(), subject.view.roots.begin(), subject.view.roots.end());
    const IdVector<NodeId, bool> reachable = reachableFrom(subject, roots);

    Extent extent(subject);
    std::vector<NodeId> found;
    std::size_t unknown = 0;
    for (const NodeId node : graph.nodes.ids()) {
        if (!hasBody(graph.nodes[node]) || !reachable[node] || counts.isStale(node) || rankOf(counts.of(node)) > 0)
            continue;
        if (!isExact(counts.of(node)))
            unknown += extent.holds(node) ? 1 : 0;
        else if (extent.admits(node))
            found.push_back(node);
    }
    sortByPlace(graph, found);

    Report report{.headline = counted(found.size(), "reachable function") + " never ran.",
                  .columns = {functionColumn, {"caller", "Caller that ran", Kind::Name}, placeColumn}};
    const ViewOptions everything;
    const Walk walk(graph, counts, everything, false);
    for (const NodeId node : found) {
        const auto caller = activeCallerOf(walk, node);
        report.rows.push_back({{node, caller ? Cell(*caller) : Blank{}, cellOf(graph.nodes[node].position)}, node});
    }
    // A test can reach these next.
    std::ranges::stable_partition(report.rows,
                                  [](const ReportRow& row) { return std::holds_alternative<NodeId>(row.cells[1]); });
    if (unknown > 0)
        report.notes.push_back("The profile cannot tell of " + counted(unknown, "other function") + ".");
    noteStale(report, counts);
    extent.noteOmissions(report);
    return report;
}

} // namespace arcscope::reporting
