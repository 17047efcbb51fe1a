#include "core/select/Walk.h"

#include <algorithm>

namespace arcscope::selection {

double weightOf(std::optional<Count> count)
{
    constexpr double unknown = 0.5;
    constexpr double never = 0.001;
    return count ? std::max(never, static_cast<double>(count->value)) : unknown;
}

bool isMain(const Node& node)
{
    return node.entry && !node.native && std::ranges::count(node.symbols, "main") > 0;
}

bool mayHaveRun(const Counts& counts, EdgeId edge)
{
    return counts.of(edge).value_or(Count{1}).value > 0;
}

Walk::Walk(const Graph& whole, const Counts& ran, const ViewOptions& wanted, bool hideLibrary)
    : graph(whole), counts(ran), options(wanted), m_hideLibrary(hideLibrary), m_standings(whole.nodes.size())
{
    for (const Arc& arc : counts.arcs) {
        if (!arc.explained && arc.from)
            m_unexplained.push_back(arc);
    }
    m_unexplainedByCallee = m_unexplained;
    std::ranges::sort(m_unexplainedByCallee, {}, [](const Arc& arc) { return std::pair(arc.to, arc.from); });

    // What the user names is shown, whatever the filters say.
    for (const NodeId root : options.roots)
        m_standings[root] = Standing::Followed;
    if (options.pathTo)
        m_standings[*options.pathTo] = Standing::Followed;
}

Standing Walk::standingOf(NodeId node) const
{
    std::optional<Standing>& standing = m_standings[node];
    if (!standing)
        standing = judge(node);
    return *standing;
}

Standing Walk::judge(NodeId id) const
{
    const Node& node = graph.nodes[id];
    if (matches(node, options.exclude))
        return Standing::Excluded;
    const bool included = matches(node, options.include);
    if (m_hideLibrary && node.library && !included)
        return Standing::Library;
    if (!isFrequent(counts.of(id)) && !isSlotInUse(id) && !isMain(node))
        return Standing::Rare;
    return included || options.include.empty() ? Standing::Followed : Standing::Boundary;
}

/// A method that never runs itself may still pass many calls on to its overriders.
bool Walk::isSlotInUse(NodeId node) const
{
    return std::ranges::any_of(graph.edgesFrom(node), [&](EdgeId edge) {
        return graph.edges[edge].kind != EdgeKind::Calls && isFrequent(counts.of(edge));
    });
}

bool Walk::matches(const Node& node, const std::vector<std::string>& prefixes) const
{
    return std::ranges::any_of(prefixes, [&](const std::string& prefix) {
        if (node.qualifiedName.starts_with(prefix))
            return true;
        // "lua" means the functions so named, not those of lua.c as well.
        if (!node.position || prefix.find_first_of("/.") == std::string::npos)
            return false;
        const SourceFile& file = graph.files[node.position->file];
        return file.path.starts_with(prefix) || file.location.starts_with(prefix) ||
               std::string_view(file.path).substr(file.path.rfind('/') + 1) == prefix;
    });
}

bool Walk::allows(EdgeId edge) const
{
    return options.minCount == 0 || mayHaveRun(counts, edge);
}

/// Continues the last hop through its slot: to the targets, and to the slots on the way to them.
void Walk::addFillers(std::vector<Hop>& hops, const std::optional<std::vector<NodeId>>& targets) const
{
    HashSet<NodeId> onTheWay;
    if (targets) {
        for (std::vector<NodeId> pending = *targets; !pending.empty();) {
            const NodeId node = pending.back();
            pending.pop_back();
            if (!onTheWay.insert(node).second || node == hops.back().node)
                continue;
            for (const EdgeId id : graph.edgesTo(node)) {
                if (graph.edges[id].kind != EdgeKind::Calls)
                    pending.push_back(graph.edges[id].from);
            }
        }
    }

    HashSet<NodeId> seen{hops.back().node};
    for (auto slot = static_cast<std::uint32_t>(hops.size() - 1); slot < hops.size(); ++slot) {
        hops[slot].entered = !targets || std::ranges::binary_search(*targets, hops[slot].node);
        for (const EdgeId id : graph.edgesFrom(hops[slot].node)) {
            const Edge& edge = graph.edges[id];
            if (edge.kind != EdgeKind::Calls && (!targets || onTheWay.contains(edge.to)) && allows(id) &&
                seen.insert(edge.to).second)
                hops.push_back({edge.to, std::min(hops[slot].weight, weightOf(counts.of(id))), slot});
        }
    }
}

void Walk::addCallees(std::vector<Hop>& hops, NodeId node, HashSet<NodeId>* opened) const
{
    for (const EdgeId id : graph.edgesFrom(node)) {
        const Edge& edge = graph.edges[id];
        if (edge.kind != EdgeKind::Calls || !allows(id))
            continue;
        if (edge.dispatched() && opened && opened->contains(edge.to))
            continue;
        hops.push_back({edge.to, weightOf(counts.of(id))});
        if (!edge.dispatched())
            continue;
        addFillers(hops, edge.targets);
        if (opened && !edge.targets)
            opened->insert(edge.to);
    }
    for (const Arc& arc : std::ranges::equal_range(m_unexplained, std::optional(node), {}, &Arc::from))
        hops.push_back({arc.to, weightOf(arc.count)});
}

/// Those that call it, and those that call a slot that it fills, if their call may enter it.
void Walk::addCallers(std::vector<Hop>& hops, NodeId node) const
{
    HashSet<NodeId> seen{node};
    std::vector<std::optional<std::uint32_t>> slots{std::nullopt};
    for (std::size_t next = 0; next < slots.size(); ++next) {
        const std::optional<std::uint32_t> via = slots[next];
        for (const EdgeId id : graph.edgesTo(via ? hops[*via].node : node)) {
            const Edge& edge = graph.edges[id];
            if (!allows(id))
                continue;
            const double own = weightOf(counts.of(id));
            const double weight = via ? std::min(own, hops[*via].weight) : own;
            if (edge.kind == EdgeKind::Calls) {
                if (!via || (edge.dispatched() && (!edge.targets || std::ranges::binary_search(*edge.targets, node))))
                    hops.push_back({edge.from, weight, via});
            } else if (seen.insert(edge.from).second) {
                slots.emplace_back(static_cast<std::uint32_t>(hops.size()));
                hops.push_back({edge.from, weight, via, false});
            }
        }
    }
    for (const Arc& arc : std::ranges::equal_range(m_unexplainedByCallee, node, {}, &Arc::to))
        hops.push_back({*arc.from, weightOf(arc.count)});
}

std::vector<Hop> Walk::hops(NodeId node, Direction direction, bool asSlot, HashSet<NodeId>* opened) const
{
    std::vector<Hop> result;
    if (direction == Direction::Callers) {
        addCallers(result, node);
        return result;
    }
    addCallees(result, node, opened);
    for (const EdgeId id : asSlot ? graph.edgesFrom(node) : std::span<const EdgeId>()) {
        if (graph.edges[id].kind != EdgeKind::Calls && allows(id)) {
            result.push_back({graph.edges[id].to, weightOf(counts.of(id))});
            addFillers(result, std::nullopt);
        }
    }
    return result;
}

} // namespace arcscope::selection
