#include "core/names/ShortName.h"
#include "core/paint/Groups.h"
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
            shared.source.baselineCount = sumOf(shared.source.baselineCount, edge.baselineCount);
            ++shared.merged;
        }
    }
}

BoxGraph boxesOf(const Picture& picture, const Picture* previous)
{
    HashMap<BlockId, double> formerTops;
    for (const PictureBlock& block : previous ? std::span(previous->blocks) : std::span<const PictureBlock>())
        formerTops.emplace(block.block, block.rect.y);
    BoxGraph graph;
    for (const PictureBlock& block : picture.blocks) {
        Box box{.size = {block.rect.width, block.rect.height}};
        if (const auto former = formerTops.find(block.block); former != formerTops.end())
            box.formerTop = former->second;
        for (const RowIndex row : block.rows) {
            box.ports.push_back(picture.rows[row].rect.centre().y);
            box.isSubject |= picture.rows[row].root;
        }
        if (block.folded)
            box.ports.push_back(block.header.centre().y);
        graph.boxes.add(std::move(box));
    }
    const auto portOf = [&](BlockIndex block, std::optional<RowIndex> row) {
        const auto index = row ? indexOf(*row) - indexOf(picture.blocks[block].rows.front()) : 0;
        return Port{static_cast<BoxId>(block), static_cast<std::uint32_t>(index)};
    };
    for (const PictureEdge& edge : picture.edges) {
        const double weight = isExactlyZero(edge.source.count) ? 1 : 2 + 8 * edge.heat;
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
    if (route.course == Course::Forward || route.course == Course::Stub || route.points.front() == route.points.back())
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

void apply(Picture& picture, Layout layout, const Groups& groups)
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
    for (const EdgeIndex index : picture.edges.ids()) {
        Route& route = layout.routes[static_cast<LinkId>(index)];
        picture.edges[index].stub = route.course == Course::Stub;
        picture.edges[index].curve = withEndsApart(std::move(route));
    }
    for (const Frame& frame : layout.frames)
        picture.frames.push_back(
            {{frame.corner.x, frame.corner.y, frame.size.width, frame.size.height}, groups[frame.group]});
    picture.bounds = {0, 0, layout.size.width, layout.size.height};
}

/// The hottest stub of a row stands for all, and is labelled with where it leads.
void gatherStubs(Picture& picture)
{
    constexpr std::size_t longestLabel = 12;
    HashMap<std::pair<BlockIndex, RowIndex>, std::pair<EdgeIndex, std::size_t>> drawn;
    std::size_t stubs = 0;
    for (const EdgeIndex index : picture.edges.ids()) {
        PictureEdge& edge = picture.edges[index];
        if (!edge.stub)
            continue;
        ++stubs;
        edge.label.clear();
        picture.stubsInto[edge.toBlock].push_back(index);
        auto& [shown, count] = drawn[{edge.fromBlock, edge.fromRow.value_or(RowIndex{})}];
        if (count++ > 0)
            picture.edges[shown].covered = true;
        shown = index;
    }
    for (const auto& [port, stub] : drawn) {
        PictureEdge& edge = picture.edges[stub.first];
        const std::string& name = edge.toRow ? picture.rows[*edge.toRow].label : picture.blocks[edge.toBlock].title;
        edge.label = shortName(name.substr(0, name.find('(', 1)), longestLabel) +
                     (stub.second > 1 ? fmt::format(" +{}", stub.second - 1) : "");
    }
    if (stubs > 0)
        picture.summary += fmt::format(" · {} to hubs or far away drawn as stubs", counted(stubs, "edge"));
}

/// A block with thousands of rows would make its column, and so the whole drawing, that tall.
std::vector<ViewBlock> piecesOf(const ViewBlock& whole)
{
    constexpr std::size_t mostRows = 200;
    const std::size_t count = whole.folded ? 1 : (whole.rows.size() + mostRows - 1) / mostRows;
    if (count <= 1)
        return {whole};
    const auto start = [&](std::size_t piece) {
        return whole.rows.begin() + static_cast<std::ptrdiff_t>(whole.rows.size() * piece / count);
    };
    std::vector<ViewBlock> pieces;
    pieces.reserve(count);
    for (std::size_t piece = 0; piece < count; ++piece)
        pieces.push_back({whole.block, {start(piece), start(piece + 1)}});
    pieces.back().moreRows = whole.moreRows;
    return pieces;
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
    const Figures figures(counts, options);
    Picture picture{
        .title = printable(program.name),
        .summary = printable(view.summary),
        .notices = noticesOf(program),
        .colouring = figures.colouring(),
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
        const std::vector<ViewBlock> pieces = piecesOf(shown);
        for (const ViewBlock& piece : pieces) {
            const std::string part =
                pieces.size() > 1 ? fmt::format("{} of {}", &piece - pieces.data() + 1, pieces.size()) : "";
            addBlock(picture, program.graph, figures, blocks.blocks[shown.block], piece, part, selfCalls);
        }
    }
    for (const NodeId root : view.roots) {
        if (const auto row = rowOf(picture.find(root)))
            picture.rows[*row].root = true;
    }
    addEdges(picture, program.graph, view);
    figures.heat(picture);

    LayoutOptions spacing{.engine = options.engine, .boxGap = 20};
    for (const PictureEdge& edge : picture.edges)
        spacing.columnGap = std::max(spacing.columnGap, widthOf(edge.label, Face::Small) + 30);
    BoxGraph boxes = boxesOf(picture, options.previous);
    const Groups groups = assignGroups(boxes, picture, program.graph, blocks);
    Layout layout = layOut(boxes, spacing, job.stop);
    picture.crossings = layout.crossings;
    apply(picture, std::move(layout), groups);

    std::ranges::sort(picture.edges, {}, [](const PictureEdge& edge) {
        return std::tuple(!isExactlyZero(edge.source.count), edge.heat, edge.source.from, edge.source.to, edge.style);
    });
    gatherStubs(picture);
    picture.index = std::make_shared<SpatialIndex>(picture);
    placeLabels(picture, job);
    return picture;
}

} // namespace arcscope
