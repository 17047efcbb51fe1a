#include "core/report/Reports.h"
#include "core/select/Reach.h"
#include "core/support/Error.h"
#include "core/support/Text.h"

#include <fmt/core.h>

#include <algorithm>
#include <deque>

namespace arcscope::reporting {
namespace {

using namespace selection;

struct Step {
    NodeId caller{};
    NodeId named{}; ///< the slot, where the call is dispatched
};

/// Breadth first, by the rules of a view: hidden code is passed through and adds no depth.
class PathSearch {
public:
    PathSearch(const Walk& walk, std::span<const NodeId> roots)
        : m_walk(walk), m_steps(walk.graph.nodes.size()), m_seen(walk.graph), m_isRoot(walk.graph)
    {
        for (const NodeId root : roots) {
            m_isRoot.add(root);
            if (m_seen.add(root))
                m_queue.emplace_back(root, 0);
        }
    }

    /// The last call of a shortest path, which has at least one.
    std::optional<Step> run(NodeId goal)
    {
        HashSet<NodeId> opened;
        while (!m_queue.empty()) {
            const auto [node, distance] = m_queue.front();
            m_queue.pop_front();
            if (distance == m_walk.options.depth)
                continue;
            const std::vector<Hop> hops = m_walk.hops(node, Direction::Callees, m_isRoot.contains(node), &opened);
            for (const Hop& hop : hops) {
                const Hop* first = &hop;
                while (first->via)
                    first = &hops[*first->via];
                const Step step{node, first->node};
                if (hop.node == goal && (hop.entered || !hop.via || m_walk.graph.nodes[goal].abstract))
                    return step;
                if (hop.entered && m_seen.add(hop.node))
                    enter(hop.node, step, distance);
            }
        }
        return std::nullopt;
    }

    /// Empty for a root.
    const std::optional<Step>& stepTo(NodeId node) const { return m_steps[node]; }
    const std::vector<NodeId>& seen() const { return m_seen.nodes(); }

private:
    void enter(NodeId node, const Step& step, unsigned distance)
    {
        m_steps[node] = step;
        if (m_walk.isHidden(node))
            m_queue.emplace_front(node, distance);
        else if (m_walk.standingOf(node) == Standing::Followed)
            m_queue.emplace_back(node, distance + 1);
    }

    const Walk& m_walk;
    IdVector<NodeId, std::optional<Step>> m_steps;
    NodeList m_seen;
    NodeList m_isRoot;
    std::deque<std::pair<NodeId, unsigned>> m_queue;
};

std::vector<NodeId> rootsOf(const Walk& walk)
{
    if (!walk.options.roots.empty())
        return walk.options.roots;
    if (mainFunctions(walk).empty())
        return uncalledFunctions(walk);
    std::vector<NodeId> entries;
    std::ranges::copy_if(walk.graph.nodes.ids(), std::back_inserter(entries),
                         [&](NodeId node) { return walk.graph.nodes[node].entry; });
    return entries;
}

ReportRow rowOf(const ReportSubject& subject, const Step& step, NodeId callee)
{
    const Graph& graph = subject.program.graph;
    std::string_view dispatch = "observed";
    std::optional<Count> calls;
    for (const EdgeId id : graph.edgesFrom(step.caller)) {
        const Edge& edge = graph.edges[id];
        if (edge.to != step.named || (step.named != callee && edge.kind == EdgeKind::Calls && !edge.dispatched()))
            continue;
        dispatch = edge.kind == EdgeKind::Calls ? nameOf(edge.dispatch) : nameOf(edge.kind);
        // Other targets share the count of a dispatched call.
        if (const auto count = subject.counts.of(id); !edge.dispatched() || graph.nodes[callee].abstract)
            calls = count;
        else if (isExact(count))
            calls = Count{0, Basis::Derived};
        break;
    }
    if (const auto ran = subject.counts.between(step.caller, callee))
        calls = ran;
    const auto site = siteOf(graph, step.caller, callee);
    return {{callee, std::string(dispatch), step.named == callee ? Cell() : step.named,
             subject.counts.empty() ? Cell() : cellOf(calls), cellOf(site)},
            callee,
            site};
}

std::size_t unresolvedCallsIn(const Graph& graph, std::span<const NodeId> functions)
{
    std::size_t count = 0;
    for (const NodeId node : functions) {
        for (const EdgeId id : graph.edgesFrom(node))
            count += std::ranges::count(graph.edges[id].sites, Resolution::Unresolved, &CallSite::resolution);
    }
    return count;
}

} // namespace

Report shortestPath(const ReportSubject& subject)
{
    if (!subject.view.pathTo)
        throw Error("A path needs an end. Name it with --path-to.");
    const Graph& graph = subject.program.graph;
    const Walk walk(graph, subject.counts, subject.view, false);
    PathSearch search(walk, rootsOf(walk));

    Report report{.columns = {functionColumn,
                              {"dispatch", "Call"},
                              {"slot", "Through", Kind::Name},
                              callsColumn,
                              {"place", "Called at", Kind::Place}}};
    NodeId at = *subject.view.pathTo;
    for (auto step = search.run(at); step; step = search.stepTo(at)) {
        report.rows.push_back(rowOf(subject, *step, at));
        at = step->caller;
    }
    report.facts.emplace_back("found", !report.rows.empty());
    if (report.rows.empty()) {
        report.headline = "No path leads there.";
        if (const std::size_t unresolved = unresolvedCallsIn(graph, search.seen()); unresolved > 0)
            report.notes.push_back(fmt::format("The search met {}, and could not follow further.",
                                               counted(unresolved, "unresolved call")));
        return report;
    }
    report.headline = "A path of " + counted(report.rows.size(), "call") + " leads there.";
    report.rows.push_back({{at}, at});
    std::ranges::reverse(report.rows);
    return report;
}

} // namespace arcscope::reporting
