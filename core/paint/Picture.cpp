#include "core/paint/Picture.h"

#include "core/paint/SpatialIndex.h"
#include "core/support/Sorted.h"
#include "core/support/Text.h"

#include <fmt/core.h>

#include <algorithm>

namespace arcscope {
namespace {

std::string callsIn(const std::optional<Count>& count)
{
    if (!count)
        return "Count unknown";
    if (isExactlyZero(count))
        return "Never ran";
    return fmt::format("{}{} ({})", count->basis == Basis::Estimated ? "~" : "", counted(count->value, "call"),
                       nameOf(count->basis));
}

std::string describeRow(const PictureRow& row, bool profiled)
{
    std::string text = row.name;
    if (!row.place.empty())
        text += "\n" + row.place;
    if (row.abstract)
        text += "\nAbstract: calls pass through to what implements it";
    if (row.native)
        text += "\nDefined outside the inputs";
    if (profiled)
        text += "\n" + callsIn(row.count) + row.details;
    if (row.selfCall)
        text += profiled ? "\nCalls itself. " + callsIn(row.selfCall->count) : "\nCalls itself";
    return text;
}

std::string verbOf(const PictureEdge& edge)
{
    switch (edge.style) {
    case EdgeStyle::Implements: return "is implemented by";
    case EdgeStyle::Overrides: return "is overridden by";
    case EdgeStyle::ThroughHidden: return "calls, through hidden code,";
    case EdgeStyle::Unexplained: return "called at run time, though the static graph has no such call,";
    case EdgeStyle::Calls: break;
    }
    return edge.dispatch == Dispatch::Direct ? "calls" : fmt::format("calls ({})", nameOf(edge.dispatch));
}

std::string describeEdge(const Picture& picture, const PictureEdge& edge)
{
    const auto end = [&](std::optional<RowIndex> row, BlockIndex block) {
        return row ? picture.rows[*row].name : picture.blocks[block].name;
    };
    std::string text =
        fmt::format("{}\n{}\n{}", end(edge.fromRow, edge.fromBlock), verbOf(edge), end(edge.toRow, edge.toBlock));
    if (edge.source.baselineCount)
        text += "\nIn the baseline: " + counted(edge.source.baselineCount->value, "call");
    if (edge.merged > 1)
        text += fmt::format("\n{} in one", counted(edge.merged, "edge"));
    return picture.profiled ? text + "\n" + callsIn(edge.source.count) : text;
}

Hit hitInBlock(const Picture& picture, BlockIndex index, Point point)
{
    const PictureBlock& block = picture.blocks[index];
    if (block.more && point.y >= block.more->y)
        return {.part = Hit::Part::More, .block = index};
    if (block.rows.empty() || block.header.contains(point))
        return {.part = Hit::Part::Header, .block = index};
    const auto row = std::partition_point(block.rows.begin(), block.rows.end() - 1,
                                          [&](RowIndex above) { return picture.rows[above].rect.bottom() <= point.y; });
    return {.part = Hit::Part::Row, .block = index, .row = *row};
}

} // namespace

Hit Picture::find(NodeId node) const
{
    const auto found = places.find(node);
    return found == places.end() ? Hit{} : found->second;
}

Visible Picture::within(const Rect& area) const
{
    return index ? index->within(area) : Visible{};
}

Hit Picture::hitAt(Point point, double reach) const
{
    const Visible near = within(Rect{point.x, point.y}.grown(reach));
    for (const BlockIndex block : near.blocks) {
        if (blocks[block].rect.contains(point))
            return hitInBlock(*this, block, point);
    }
    Hit nearest;
    for (const EdgeIndex edge : near.edges) {
        const double away = distanceToLine(point, flattened(edges[edge].curve));
        if (away <= reach) {
            reach = away;
            nearest = {.part = Hit::Part::Edge, .edge = edge};
        }
    }
    return nearest;
}

std::vector<EdgeIndex> Picture::edgesAt(const Hit& hit) const
{
    if (hit.part == Hit::Part::Edge)
        return {hit.edge};
    if (hit.part != Hit::Part::Row && hit.part != Hit::Part::Header)
        return {};
    const bool isRow = hit.part == Hit::Part::Row;
    auto near = within((isRow ? rows[hit.row].rect : blocks[hit.block].rect).grown(1)).edges;
    if (const auto stubs = stubsInto.find(hit.block); stubs != stubsInto.end()) {
        near.insert(near.end(), stubs->second.begin(), stubs->second.end());
        sortUnique(near);
    }
    std::erase_if(near, [&](EdgeIndex candidate) {
        const PictureEdge& edge = edges[candidate];
        return isRow ? edge.fromRow != hit.row && edge.toRow != hit.row
                     : edge.fromBlock != hit.block && edge.toBlock != hit.block;
    });
    return near;
}

Rect Picture::rectOf(const Hit& hit) const
{
    switch (hit.part) {
    case Hit::Part::Header: return blocks[hit.block].header;
    case Hit::Part::Row: return rows[hit.row].rect;
    case Hit::Part::More: return *blocks[hit.block].more;
    case Hit::Part::Edge: return boundsOf(edges[hit.edge].curve);
    case Hit::Part::Nothing: break;
    }
    return {};
}

std::string Picture::describe(const Hit& hit) const
{
    if (!ofCalls)
        return {};
    switch (hit.part) {
    case Hit::Part::Header: {
        const PictureBlock& block = blocks[hit.block];
        return fmt::format("{}\n{} of {} shown", block.name, withCommas(block.rows.size()),
                           counted(block.rows.size() + block.moreRows, "function"));
    }
    case Hit::Part::Row: return describeRow(rows[hit.row], profiled);
    case Hit::Part::More: return "Show " + counted(blocks[hit.block].moreRows, "more function");
    case Hit::Part::Edge: return describeEdge(*this, edges[hit.edge]);
    case Hit::Part::Nothing: break;
    }
    return {};
}

} // namespace arcscope
