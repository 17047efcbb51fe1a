#include "core/paint/Labels.h"
#include "core/paint/Measure.h"
#include "core/paint/Picture.h"
#include "core/paint/SpatialIndex.h"
#include "core/paint/Theme.h"
#include "core/paint/Type.h"
#include "core/support/Text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <tuple>

namespace arcscope {
namespace {

EdgeStyle styleOf(const ViewEdge& edge)
{
    if (edge.throughHidden)
        return EdgeStyle::ThroughHidden;
    if (!edge.edge)
        return EdgeStyle::Unexplained;
    switch (edge.kind) {
    case EdgeKind::Implements: return EdgeStyle::Implements;
    case EdgeKind::Overrides: return EdgeStyle::Overrides;
    case EdgeKind::Calls: break;
    }
    return EdgeStyle::Calls;
}

bool isSelfCall(const Graph& graph, const ViewEdge& edge)
{
    return edge.from == edge.to && styleOf(edge) == EdgeStyle::Calls && !graph.edges[*edge.edge].dispatched();
}

/// A sum that lacks a part is only an estimate, and one of 0 says nothing.
std::optional<Count> sumOf(const std::optional<Count>& left, const std::optional<Count>& right)
{
    if (left && right)
        return *left + *right;
    const std::uint64_t known = left.value_or(right.value_or(Count{})).value;
    return known > 0 ? std::optional(Count{known, Basis::Estimated}) : std::nullopt;
}

std::optional<RowIndex> rowOf(const Hit& place)
{
    return place.part == Hit::Part::Row ? std::optional(place.row) : std::nullopt;
}

/// Edges that would be drawn on top of each other become one. Those inside a folded block are not drawn.
void addEdges(Picture& picture, const Graph& graph, const View& view)
{
    HashMap<std::tuple<BlockIndex, RowIndex, BlockIndex, RowIndex, EdgeStyle>, EdgeIndex> drawn;
    for (const ViewEdge& edge : view.edges) {
        const Hit from = picture.find(edge.from);
        const Hit to = picture.find(edge.to);
        if (isSelfCall(graph, edge) || from.part == Hit::Part::Nothing || to.part == Hit::Part::Nothing ||
            (from == to && from.part == Hit::Part::Header))
            continue;
        const auto [entry, isNew] = drawn.try_emplace({from.block, from.row, to.block, to.row, styleOf(edge)});
        if (isNew) {
            entry->second = picture.edges.add({
                .source = edge,
                .style = styleOf(edge),
                .fromBlock = from.block,
                .toBlock = to.block,
                .fromRow = rowOf(from),
                .toRow = rowOf(to),
                .dispatch = edge.edge ? graph.edges[*edge.edge].dispatch : Dispatch::Direct,
            });
        } else {
            PictureEdge& shared = picture.edges[entry->second];
            shared.source.count = sumOf(shared.source.count, edge.count);
            ++shared.merged;
        }
    }
}

/// Heat is relative to the hottest function or edge in the view.
void addHeat(Picture& picture, const Counts& counts)
{
    const auto valueOf = [](const std::optional<Count>& count) { return count.value_or(Count{}).value; };
    std::uint64_t hottest = 0;
    for (const auto& [node, place] : picture.places)
        hottest = std::max(hottest, valueOf(counts.of(node)));
    for (const PictureEdge& edge : picture.edges)
        hottest = std::max(hottest, valueOf(edge.source.count));

    for (const auto& [node, place] : picture.places) {
        const double heat = heatOf(valueOf(counts.of(node)), hottest);
        picture.blocks[place.block].heat = std::max(picture.blocks[place.block].heat, heat);
        if (const auto row = rowOf(place))
            picture.rows[*row].heat = heat;
    }
    for (PictureEdge& edge : picture.edges) {
        edge.heat = heatOf(valueOf(edge.source.count), hottest);
        edge.label = timesLabel(edge.source.count);
    }
}

BoxGraph boxesOf(const Picture& picture)
{
    BoxGraph graph;
    for (const PictureBlock& block : picture.blocks) {
        Box box{.size = {block.rect.width, block.rect.height}};
        for (const RowIndex row : block.rows)
            box.ports.push_back(picture.rows[row].rect.centre().y);
        if (block.folded)
            box.ports.push_back(block.header.centre().y);
        graph.boxes.add(std::move(box));
    }
    const auto portOf = [&](BlockIndex block, std::optional<RowIndex> row) {
        const auto index = row ? indexOf(*row) - indexOf(picture.blocks[block].rows.front()) : 0;
        return Port{static_cast<BoxId>(block), static_cast<std::uint32_t>(index)};
    };
    for (const PictureEdge& edge : picture.edges) {
        const double weight = neverRan(edge.source.count) ? 1 : 2 + 8 * edge.heat;
        graph.links.add({portOf(edge.fromBlock, edge.fromRow), portOf(edge.toBlock, edge.toRow), weight});
    }
    return graph;
}

/// Calls leave a row on the right and arrive on the left. An end that goes the other way moves off the row's middle,
/// so that its arrowhead or tail is not taken for that of an edge it would lie on.
std::vector<Point> withEndsApart(Route route)
{
    constexpr double offset = 6;
    constexpr std::size_t twoPieces = 7;
    if (route.course == Course::Forward || route.points.front() == route.points.back())
        return std::move(route.points);

    const std::vector<Point>& before = route.points;
    std::vector<Point> after = before;
    const auto moveEnd = [&](const auto& from, const auto& to, double farY) {
        const double y = from->y;
        for (std::size_t i = 0; i < std::min(twoPieces, before.size()) && std::abs(from[i].y - y) < offset + 0.5; ++i)
            to[i].y = from[i].y + (farY > y ? offset : -offset);
    };
    if (route.course == Course::Backward)
        moveEnd(before.begin(), after.begin(), before.back().y);
    moveEnd(before.rbegin(), after.rbegin(), before.front().y);
    return after;
}

void apply(Picture& picture, Layout layout)
{
    for (const BlockIndex index : picture.blocks.ids()) {
        const auto shift = [corner = layout.boxes[static_cast<BoxId>(index)]](Rect& rect) {
            rect.x += corner.x;
            rect.y += corner.y;
        };
        PictureBlock& block = picture.blocks[index];
        shift(block.rect);
        shift(block.header);
        if (block.more)
            shift(*block.more);
        for (const RowIndex row : block.rows)
            shift(picture.rows[row].rect);
    }
    for (const EdgeIndex index : picture.edges.ids())
        picture.edges[index].curve = withEndsApart(std::move(layout.routes[static_cast<LinkId>(index)]));
    picture.bounds = {0, 0, layout.size.width, layout.size.height};
}

std::vector<std::string> noticesOf(const Program& program)
{
    constexpr std::size_t mostNamed = 5;
    if (program.missing.empty())
        return {};
    std::string notice = fmt::format("Incomplete: {} missing", counted(program.missing.size(), "file"));
    for (std::size_t i = 0; i < std::min(program.missing.size(), mostNamed); ++i)
        notice += (i == 0 ? " (" : ", ") + printable(program.missing[i].name);
    return {notice + (program.missing.size() > mostNamed ? ", …)" : ")")};
}

} // namespace

Picture makePicture(const Program& program, const Counts& counts, const Blocks& blocks, const View& view,
                    const PictureOptions& options, const Job& job)
{
    job.report({"Laying out"});
    Picture picture{
        .title = printable(program.name),
        .summary = printable(view.summary),
        .notices = noticesOf(program),
        .roots = view.roots,
        .profiled = !counts.empty(),
    };
    SelfCalls selfCalls;
    for (const ViewEdge& edge : view.edges) {
        if (isSelfCall(program.graph, edge))
            selfCalls.emplace(edge.from, edge);
    }
    for (const ViewBlock& shown : view.blocks) {
        job.throwIfStopped();
        addBlock(picture, program.graph, counts, blocks.blocks[shown.block], shown, selfCalls);
    }
    for (const NodeId root : view.roots) {
        if (const auto row = rowOf(picture.find(root)))
            picture.rows[*row].root = true;
    }
    addEdges(picture, program.graph, view);
    addHeat(picture, counts);

    LayoutOptions spacing{.engine = options.engine, .boxGap = 20};
    for (const PictureEdge& edge : picture.edges)
        spacing.columnGap = std::max(spacing.columnGap, widthOf(edge.label, Face::Small) + 30);
    apply(picture, layOut(boxesOf(picture), spacing, job.stop));

    std::ranges::sort(picture.edges, {}, [](const PictureEdge& edge) {
        return std::tuple(!neverRan(edge.source.count), edge.heat, edge.source.from, edge.source.to, edge.style);
    });
    picture.index = std::make_shared<SpatialIndex>(picture);
    placeLabels(picture, job);
    return picture;
}

} // namespace arcscope
