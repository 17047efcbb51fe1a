#include "core/select/Walk.h"

#include <algorithm>
#include <cmath>

namespace arcscope::selection {

namespace {

std::vector<StrayArc> straysOf(const Counts& counts, const Counts* baseline)
{
    std::set<std::pair<NodeId, NodeId>> pairs;
    for (const Counts* run : {&counts, baseline}) {
        for (const Arc& arc : run ? run->arcs : std::span<const Arc>()) {
            if (!arc.explained && arc.from)
                pairs.emplace(*arc.from, arc.to);
        }
    }
    const auto countIn = [](const Counts& run, NodeId from, NodeId to) -> std::optional<Count> {
        if (const auto count = run.between(from, to))
            return count;
        return run.of(from) && run.of(to) ? std::optional(Count{0, run.of(to)->basis}) : std::nullopt;
    };
    std::vector<StrayArc> strays;
    strays.reserve(pairs.size());
    for (const auto& [from, to] : pairs)
        strays.push_back({from, to, countIn(counts, from, to), baseline ? countIn(*baseline, from, to) : std::nullopt});
    return strays;
}

} // namespace

std::vector<NodeId> wayTo(std::span<const Hop> hops, std::size_t index)
{
    std::vector<NodeId> way;
    for (std::optional step = index; step; step = hops[*step].via)
        way.push_back(hops[*step].node);
    return way;
}

bool isLifecycle(const Graph& graph, NodeId node)
{
    const Scope* owner = classOf(graph, graph.nodes[node]);
    if (owner == nullptr)
        return false;
    const auto stem = [](std::string_view name) { return name.substr(0, name.find_first_of("<([")); };
    const std::string_view name = stem(graph.nodes[node].name());
    return name.starts_with('~') || name == "operator=" || name == stem(owner->name);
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
    : graph(whole), counts(ran), options(wanted), m_hideLibrary(hideLibrary), m_onlyWhatRan(wanted.minCount > 0),
      m_strays(straysOf(ran, wanted.baseline)), m_straysByCallee(m_strays), m_standings(whole.nodes.size())
{
    std::ranges::sort(m_straysByCallee, {}, [](const StrayArc& arc) { return std::pair(arc.to, arc.from); });

    // What the user names is shown, whatever the filters say.
    for (const std::set<NodeId>* named : {&options.only, &options.withCallers, &options.withCallees}) {
        for (const NodeId node : *named)
            m_standings[node] = Standing::Followed;
    }
    for (const NodeId node : options.hidden)
        m_standings[node] = Standing::Excluded;
    for (const NodeId root : options.roots)
        m_standings[root] = Standing::Followed;
    if (options.pathTo)
        m_standings[*options.pathTo] = Standing::Followed;
}

Walk Walk::alongCallsThatRan() const
{
    Walk narrower = *this;
    narrower.m_onlyWhatRan = true;
    return narrower;
}

bool Walk::isFrequent(std::optional<Count> count, std::optional<Count> baselineCount) const
{
    return !count || std::max(count->value, baselineCount.value_or(Count{}).value) >= options.minCount;
}

bool Walk::mayHaveRun(EdgeId edge) const
{
    return selection::mayHaveRun(counts, edge) || baselineOf(edge).value_or(Count{}).value > 0;
}

double Walk::weightOf(std::optional<Count> count, std::optional<Count> baselineCount) const
{
    constexpr double unknown = 0.5;
    constexpr double unchanged = 0.01; // of a call, so that the way to a change stays open
    if (!count)
        return options.baseline ? unchanged : unknown;
    const auto now = static_cast<double>(count->value);
    if (!options.baseline)
        return std::max(neverWeight, now);
    const auto before = static_cast<double>(baselineCount.value_or(*count).value);
    return neverWeight + std::abs(now - before) + unchanged * std::log2(1 + now + before);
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
    if (!isFrequent(id) && !isSlotInUse(id) && !isMain(node))
        return Standing::Rare;
    return included || options.include.empty() ? Standing::Followed : Standing::Boundary;
}

/// A method that never runs itself may still pass many calls on to its overriders.
bool Walk::isSlotInUse(NodeId node) const
{
    return std::ranges::any_of(graph.edgesFrom(node), [&](EdgeId edge) {
        return graph.edges[edge].kind != EdgeKind::Calls && isFrequent(edge);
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
    return !m_onlyWhatRan || mayHaveRun(edge);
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
                hops.push_back({edge.to, std::min(hops[slot].weight, weightOf(id)), slot});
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
        hops.push_back({edge.to, weightOf(id)});
        if (!edge.dispatched())
            continue;
        addFillers(hops, edge.targets);
        if (opened && !edge.targets)
            opened->insert(edge.to);
    }
    for (const StrayArc& arc : std::ranges::equal_range(m_strays, node, {}, &StrayArc::from))
        hops.push_back({arc.to, weightOf(arc.count, arc.baselineCount)});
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
            const double own = weightOf(id);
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
    for (const StrayArc& arc : std::ranges::equal_range(m_straysByCallee, node, {}, &StrayArc::to))
        hops.push_back({arc.from, weightOf(arc.count, arc.baselineCount)});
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
            result.push_back({graph.edges[id].to, weightOf(id)});
            addFillers(result, std::nullopt);
        }
    }
    return result;
}

std::vector<Hop> drawnHops(const Walk& walk, NodeId from, Direction direction, bool asSlot)
{
    std::vector<Hop> drawn;
    std::vector<Hop> hidden{{from, HUGE_VAL}};
    HashSet<NodeId> seen;
    HashSet<NodeId> opened;
    for (std::size_t next = 0; next < hidden.size(); ++next) {
        const Hop source = hidden[next];
        std::vector<std::optional<std::uint32_t>> nearestDrawn;
        for (Hop hop : walk.hops(source.node, direction, asSlot && next == 0, &opened)) {
            hop.weight = std::min(hop.weight, source.weight);
            hop.via = hop.via ? nearestDrawn[*hop.via] : source.via;
            nearestDrawn.push_back(hop.via);
            if (walk.isDrawn(hop.node)) {
                nearestDrawn.back() = static_cast<std::uint32_t>(drawn.size());
                drawn.push_back(hop);
            } else if (hop.entered && seen.insert(hop.node).second) {
                hidden.push_back(hop);
            }
        }
    }
    return drawn;
}

} // namespace arcscope::selection
