#include "core/select/View.h"

#include "core/select/HiddenCalls.h"
#include "core/select/Neighbourhood.h"
#include "core/select/Reach.h"
#include "core/support/Sorted.h"
#include "core/support/Text.h"

#include <fmt/core.h>

namespace arcscope {
namespace {

using namespace selection;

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
    if (!roots.empty())
        return roots;
    return walk.options.pathTo ? pathStarts(walk) : startingPoints(walk);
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
        for (const NodeId node : members)
            shown.add(node);
    }
}

std::vector<EdgeId> edgesAmong(const Walk& walk, const NodeList& shown)
{
    std::vector<EdgeId> edges;
    for (const NodeId node : shown.nodes()) {
        for (const EdgeId id : walk.graph.edgesFrom(node)) {
            const Edge& edge = walk.graph.edges[id];
            const bool followed = edge.kind != EdgeKind::Calls || walk.standingOf(node) != Standing::Boundary ||
                                  walk.standingOf(edge.to) == Standing::Followed;
            if (shown.contains(edge.to) && followed)
                edges.push_back(id);
        }
    }
    std::ranges::sort(edges);
    return edges;
}

std::vector<ViewEdge> viewEdges(const Walk& walk, const NodeList& shown, bool anyHidden)
{
    std::vector<ViewEdge> edges;
    for (const EdgeId id : edgesAmong(walk, shown)) {
        const Edge& edge = walk.graph.edges[id];
        edges.push_back({edge.from, edge.to, edge.kind, walk.counts.of(id), id});
    }
    for (const Arc& arc : walk.unexplainedArcs()) {
        if (shown.contains(*arc.from) && shown.contains(arc.to))
            edges.push_back({*arc.from, arc.to, EdgeKind::Calls, arc.count});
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
        if (edge.from != edge.to && walk.isFrequent(edge.count))
            entered.insert(edge.to);
    }
    std::erase_if(edges, [&](const ViewEdge& edge) {
        return !walk.isFrequent(edge.count) && (edge.count->value == 0 || entered.contains(edge.to));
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
    const bool bounded = options.all || options.depth || options.pathTo;
    NodeList shown = bounded ? everythingAskedFor(walk, view.roots) : neighbourhood(walk, blocks, view.roots);
    std::erase_if(view.roots, [&](NodeId root) { return !shown.contains(root); });
    addExpanded(shown, blocks, options);

    const Omissions omitted = omissionsOf(walk, shown);
    view.blocks = blocksOf(shown, blocks, options);
    view.edges =
        viewEdges(walk, shown, omitted[Standing::Library] + omitted[Standing::Excluded] + omitted[Standing::Rare] > 0);
    dropRareEdges(walk, view.edges);
    view.summary = summaryOf(walk, shown.nodes().size(), omitted);
    if (options.pathTo && !reach(walk, view.roots, Direction::Callees, options.depth).contains(*options.pathTo))
        view.summary = "No path leads there · " + view.summary;
    return view;
}

Selection selectGraph(const Graph& graph, const Counts& counts, const ViewOptions& options)
{
    const Walk walk(graph, counts, options, false);
    const bool unrooted = options.roots.empty() && mainFunctions(walk).empty();
    const NodeList shown = everythingAskedFor(walk, unrooted ? uncalledFunctions(walk) : rootsOf(walk));
    Selection result{shown.nodes(), edgesAmong(walk, shown)};
    std::ranges::sort(result.nodes);
    std::erase_if(result.edges, [&](EdgeId edge) { return !walk.isFrequent(counts.of(edge)); });
    return result;
}

} // namespace arcscope
