#include "core/select/HiddenCalls.h"

#include <algorithm>

namespace arcscope::selection {
namespace {

/// Adds to `nodes` the hidden code that they lead to along edges that may have run.
void spread(const Walk& walk, const Counts& counts, const NodeList& shown, std::vector<NodeId> pending,
            HashSet<NodeId>& nodes)
{
    while (!pending.empty()) {
        const NodeId node = pending.back();
        pending.pop_back();
        for (const EdgeId id : walk.graph.edgesFrom(node)) {
            const NodeId next = walk.graph.edges[id].to;
            if (mayHaveRun(counts, id) && walk.isHidden(next) && !shown.contains(next) && nodes.insert(next).second)
                pending.push_back(next);
        }
    }
}

void addCounts(const Walk& walk, const Counts& counts, const NodeList& shown, NodeId caller,
               std::vector<ViewEdge>& edges, std::optional<Count> ViewEdge::* field)
{
    const Graph& graph = walk.graph;
    HashSet<NodeId> running;
    spread(walk, counts, shown, {caller}, running);

    std::vector<NodeId> doors;
    for (const NodeId node : running) {
        const bool enteredByOthers = std::ranges::any_of(graph.edgesTo(node), [&](EdgeId id) {
            const NodeId from = graph.edges[id].from;
            return from != caller && !running.contains(from) && mayHaveRun(counts, id);
        });
        // Anyone may have called a function that was not watched.
        if (enteredByOthers || !counts.of(node))
            doors.push_back(node);
    }
    for (const StrayArc& arc : walk.strayArcs()) {
        if (running.contains(arc.to))
            doors.push_back(arc.to);
        if (walk.isHidden(arc.to) && (arc.from == caller || running.contains(arc.from)))
            return;
    }
    HashSet<NodeId> shared(doors.begin(), doors.end());
    spread(walk, counts, shown, doors, shared);

    for (ViewEdge& edge : edges) {
        std::optional<Count>& sum = edge.*field;
        sum = Count{0, Basis::Derived};
        for (const EdgeId id : graph.edgesTo(edge.to)) {
            const NodeId last = graph.edges[id].from;
            if (!sum || !running.contains(last) || !mayHaveRun(counts, id))
                continue;
            const std::optional<Count> count = counts.of(id);
            sum = count && !shared.contains(last) ? std::optional(*sum + *count) : std::nullopt;
        }
        for (const StrayArc& arc : walk.strayArcs()) {
            if (arc.to == edge.to && running.contains(arc.from))
                sum.reset();
        }
    }
}

} // namespace

std::vector<ViewEdge> hiddenCalls(const Walk& walk, const NodeList& shown, NodeId caller)
{
    std::set<NodeId> callees;
    std::vector<NodeId> hidden{caller};
    HashSet<NodeId> seen;
    HashSet<NodeId> opened;
    for (std::size_t next = 0; next < hidden.size(); ++next) {
        // What lies beyond a shown slot hangs on that slot, not on the caller.
        std::vector<bool> passable;
        const std::vector<Hop> hops = walk.hops(hidden[next], Direction::Callees, next == 0, &opened);
        for (const Hop& hop : hops) {
            const bool arrives = !hop.via || passable[*hop.via];
            passable.push_back(arrives && walk.isHidden(hop.node) && !shown.contains(hop.node));
            if (passable.back() && hop.entered && seen.insert(hop.node).second)
                hidden.push_back(hop.node);
            else if (arrives && shown.contains(hop.node) && (next > 0 || hop.via))
                callees.insert(hop.node);
        }
    }

    std::vector<ViewEdge> edges;
    edges.reserve(callees.size());
    for (const NodeId callee : callees)
        edges.push_back({.from = caller, .to = callee, .throughHidden = true});
    if (!edges.empty() && !walk.counts.empty())
        addCounts(walk, walk.counts, shown, caller, edges, &ViewEdge::count);
    if (!edges.empty() && walk.options.baseline)
        addCounts(walk, *walk.options.baseline, shown, caller, edges, &ViewEdge::baselineCount);
    return edges;
}

} // namespace arcscope::selection
