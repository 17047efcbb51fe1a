#include "core/select/View.h"

#include "core/select/Classes.h"
#include "core/select/HiddenCalls.h"
#include "core/select/Neighbourhood.h"
#include "core/select/Paths.h"
#include "core/select/Reach.h"
#include "core/support/Sorted.h"
#include "core/support/Text.h"

#include <fmt/core.h>

#include <array>

namespace arcscope {
namespace {

using namespace selection;

constexpr std::size_t mostOnAllPaths = 24;
constexpr std::size_t mostRowsInBlock = 20;

bool hidesLibrary(const Graph& graph, const ViewOptions& options)
{
    // Hiding the library around one of its own functions would leave nothing to see.
    const auto hasLibraryBody = [&](NodeId node) { return graph.nodes[node].library && !graph.nodes[node].native; };
    return !options.all && !options.showLibrary && std::ranges::none_of(options.roots, hasLibraryBody);
}

/// A path may begin wherever the system starts the program.
std::vector<NodeId> pathStarts(const Walk& walk)
{
    if (mainFunctions(walk).empty())
        return uncalledFunctions(walk);
    std::vector<NodeId> starts;
    for (const NodeId node : walk.graph.nodes.ids()) {
        if (walk.graph.nodes[node].entry && walk.isDrawn(node))
            starts.push_back(node);
    }
    return starts;
}

std::vector<NodeId> rootsOf(const Walk& walk)
{
    std::vector<NodeId> roots = walk.options.roots;
    sortUnique(roots);
    if (!roots.empty() || walk.options.hierarchy || !walk.options.only.empty())
        return roots;
    return walk.options.pathTo ? pathStarts(walk) : startingPoints(walk);
}

/// A subject that no limit applies to, if the options name one.
std::optional<NodeList> fixedSubject(const Walk& walk, std::span<const NodeId> roots)
{
    if (!walk.options.only.empty())
        return withSlotsBetween(walk, walk.options.only);
    if (walk.options.hierarchy)
        return hierarchyOf(walk, *walk.options.hierarchy);
    return walk.options.hottestPath ? std::optional(hottestPath(walk, roots)) : std::nullopt;
}

/// A large block loses its lightest rows, of those at the rim of the view, which lead to no other.
NodeList withLargeBlocksTrimmed(const Walk& walk, const Blocks& blocks, std::span<const NodeId> roots,
                                const NodeList& whole)
{
    const auto within = [&](Direction direction, unsigned depth) {
        return reach(walk, roots, direction, depth > 1 ? depth - 1 : depth);
    };
    const NodeList callees = within(Direction::Callees, *walk.options.depth);
    const NodeList callers = within(Direction::Callers, walk.options.callers.value_or(0));
    const auto isFilled = [&](EdgeId edge) { return walk.graph.edges[edge].kind != EdgeKind::Calls; };
    HashMap<BlockId, std::size_t> rows;
    std::vector<NodeId> rim;
    for (const NodeId node : whole.nodes()) {
        ++rows[blocks.blockOf[node]];
        if (!callees.contains(node) && !callers.contains(node) &&
            std::ranges::none_of(walk.graph.edgesFrom(node), isFilled))
            rim.push_back(node);
    }
    std::ranges::reverse(rim);
    std::ranges::stable_sort(rim, {}, [&](NodeId node) { return walk.weightOf(node); });
    HashSet<NodeId> dropped;
    for (const NodeId node : rim) {
        if (std::size_t& count = rows[blocks.blockOf[node]]; count > mostRowsInBlock) {
            --count;
            dropped.insert(node);
        }
    }
    NodeList kept(walk.graph);
    for (const NodeId node : whole.nodes()) {
        if (!dropped.contains(node))
            kept.add(node);
    }
    return kept;
}

/// `remark` is set where the view is less than its options suggest.
NodeList subjectOf(const Walk& walk, const Blocks& blocks, std::span<const NodeId> roots, std::string& remark)
{
    const ViewOptions& options = walk.options;
    if (std::optional<NodeList> fixed = fixedSubject(walk, roots)) {
        if (options.hottestPath && walk.counts.empty())
            remark = "With no profile, this is the path that leads to most functions";
        return std::move(*fixed);
    }
    if (!options.all && !options.depth && !options.pathTo)
        return neighbourhood(walk, blocks, roots);
    NodeList whole = everythingAskedFor(walk, roots, Order::ByCalls);
    if (!options.pathTo)
        return options.all ? whole : withLargeBlocksTrimmed(walk, blocks, roots, whole);

    const bool crowded = whole.nodes().size() > mostOnAllPaths;
    if (crowded && !options.all && !options.depth && options.callers.value_or(0) == 0) {
        if (NodeList few = shortestPaths(walk, roots, *options.pathTo); few.contains(*options.pathTo)) {
            if (few.nodes().size() < whole.nodes().size())
                remark =
                    fmt::format("The shortest paths, of those through {} functions", withCommas(whole.nodes().size()));
            return few;
        }
    }
    if (!reach(walk, roots, Direction::Callees, options.depth).contains(*options.pathTo))
        remark = "No path leads there";
    return whole;
}

void addNeighbours(NodeList& shown, const Walk& walk)
{
    for (const auto& [nodes, direction] : {std::pair(&walk.options.withCallers, Direction::Callers),
                                           std::pair(&walk.options.withCallees, Direction::Callees)}) {
        for (const NodeId node : *nodes) {
            for (const NodeId found :
                 walk.isDrawn(node) ? reach(walk, std::array{node}, direction, 1).release() : std::vector<NodeId>())
                shown.add(found);
        }
    }
}

std::vector<ViewBlock> blocksOf(const NodeList& shown, const Blocks& blocks, const ViewOptions& options)
{
    std::vector<ViewBlock> result;
    HashMap<BlockId, std::size_t> places;
    for (const NodeId node : shown.nodes()) {
        const BlockId block = blocks.blockOf[node];
        const auto [place, isNew] = places.try_emplace(block, result.size());
        if (isNew)
            result.push_back({block, {}, blocks.blocks[block].nodes.size(), options.folded.contains(block)});
        result[place->second].rows.push_back(node);
        --result[place->second].moreRows;
    }
    return result;
}

/// An expanded block that the view does not otherwise reach stays out of it.
void addExpanded(NodeList& shown, const Blocks& blocks, const ViewOptions& options)
{
    for (const BlockId block : options.expanded) {
        if (!blocks.blocks.has(block))
            continue;
        const std::vector<NodeId>& members = blocks.blocks[block].nodes;
        if (std::ranges::none_of(members, [&](NodeId node) { return shown.contains(node); }))
            continue;
        for (const NodeId node : members) {
            if (!options.hidden.contains(node))
                shown.add(node);
        }
    }
}

/// Calls would bury the edges that a hierarchy is about.
bool isBareHierarchy(const ViewOptions& options)
{
    return options.hierarchy && options.withCallers.empty() && options.withCallees.empty();
}

std::vector<EdgeId> edgesAmong(const Walk& walk, const NodeList& shown)
{
    std::vector<EdgeId> edges;
    for (const NodeId node : shown.nodes()) {
        for (const EdgeId id : walk.graph.edgesFrom(node)) {
            const Edge& edge = walk.graph.edges[id];
            const bool followed = edge.kind != EdgeKind::Calls || walk.standingOf(node) != Standing::Boundary ||
                                  walk.standingOf(edge.to) == Standing::Followed;
            if (shown.contains(edge.to) && followed && (edge.kind != EdgeKind::Calls || !isBareHierarchy(walk.options)))
                edges.push_back(id);
        }
    }
    sortUnique(edges);
    return edges;
}

std::vector<ViewEdge> viewEdges(const Walk& walk, const NodeList& shown, bool anyHidden)
{
    std::vector<ViewEdge> edges;
    for (const EdgeId id : edgesAmong(walk, shown)) {
        const Edge& edge = walk.graph.edges[id];
        edges.push_back({edge.from, edge.to, edge.kind, walk.counts.of(id), id, false, walk.baselineOf(id)});
    }
    if (isBareHierarchy(walk.options))
        return edges;
    for (const StrayArc& arc : walk.strayArcs()) {
        if (shown.contains(arc.from) && shown.contains(arc.to))
            edges.push_back({.from = arc.from, .to = arc.to, .count = arc.count, .baselineCount = arc.baselineCount});
    }
    for (const NodeId node : shown.nodes()) {
        if (!anyHidden || walk.standingOf(node) == Standing::Boundary)
            continue;
        std::ranges::copy(hiddenCalls(walk, shown, node), std::back_inserter(edges));
    }
    return edges;
}

/// A rare call stays where nothing else leads to a function, such as the one call that starts a deep recursion.
void dropRareEdges(const Walk& walk, std::vector<ViewEdge>& edges)
{
    HashSet<NodeId> entered;
    for (const ViewEdge& edge : edges) {
        if (edge.from != edge.to && walk.isFrequent(edge.count, edge.baselineCount))
            entered.insert(edge.to);
    }
    std::erase_if(edges, [&](const ViewEdge& edge) {
        return !walk.isFrequent(edge.count, edge.baselineCount) &&
               (edge.count->value == 0 || entered.contains(edge.to));
    });
}

/// How many functions are not shown, by their standing.
using Omissions = IdVector<Standing, std::size_t>;

Omissions omissionsOf(const Walk& walk, const NodeList& shown)
{
    Omissions omitted(indexOf(Standing::Rare) + 1);
    for (const NodeId node : walk.graph.nodes.ids()) {
        if (!shown.contains(node))
            ++omitted[walk.standingOf(node)];
    }
    return omitted;
}

std::string summaryOf(const Walk& walk, std::size_t shown, const Omissions& omitted)
{
    const std::size_t total = walk.graph.nodes.size();
    if (shown == total)
        return fmt::format("Showing {}{}", total > 1 ? "all " : "", counted(total, "function"));

    std::string summary = fmt::format("Showing {} of {}", withCommas(shown), counted(total, "function"));
    const auto add = [&](Standing standing, std::string_view reason) {
        if (omitted[standing] > 0)
            summary += fmt::format(" · {} {}", withCommas(omitted[standing]), reason);
    };
    add(Standing::Library, "hidden in the standard and system libraries");
    add(Standing::Excluded, "excluded");
    add(Standing::Boundary, "not included");
    add(Standing::Rare, fmt::format("with fewer than {}", counted(walk.options.minCount, "call")));
    add(Standing::Followed, "beyond this view");
    return summary;
}

} // namespace

View selectView(const Graph& graph, const Counts& counts, const Blocks& blocks, const ViewOptions& options)
{
    const Walk walk(graph, counts, options, hidesLibrary(graph, options));
    View view{.roots = rootsOf(walk)};
    std::string remark;
    NodeList shown = subjectOf(walk, blocks, view.roots, remark);
    addNeighbours(shown, walk);
    std::erase_if(view.roots, [&](NodeId root) { return !shown.contains(root); });
    addExpanded(shown, blocks, options);

    const Omissions omitted = omissionsOf(walk, shown);
    view.blocks = blocksOf(shown, blocks, options);
    view.edges =
        viewEdges(walk, shown, omitted[Standing::Library] + omitted[Standing::Excluded] + omitted[Standing::Rare] > 0);
    dropRareEdges(walk, view.edges);
    view.summary = summaryOf(walk, shown.nodes().size(), omitted);
    if (!remark.empty())
        view.summary = remark + " · " + view.summary;
    return view;
}

Selection selectGraph(const Graph& graph, const Counts& counts, const ViewOptions& options)
{
    const Walk walk(graph, counts, options, false);
    const bool unrooted = options.roots.empty() && mainFunctions(walk).empty();
    std::optional<NodeList> fixed = fixedSubject(walk, options.hottestPath ? rootsOf(walk) : options.roots);
    NodeList shown = fixed ? std::move(*fixed)
                           : everythingAskedFor(walk, unrooted ? uncalledFunctions(walk) : rootsOf(walk), Order::Any);
    addNeighbours(shown, walk);
    Selection result{shown.nodes(), edgesAmong(walk, shown)};
    sortUnique(result.nodes);
    std::erase_if(result.edges, [&](EdgeId edge) { return !walk.isFrequent(edge); });
    return result;
}

} // namespace arcscope
