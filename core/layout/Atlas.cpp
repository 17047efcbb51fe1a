#include "core/layout/Atlas.h"

#include "core/support/Parallel.h"

#include <boost/pending/disjoint_sets.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>

namespace arcscope::layout {
namespace {

constexpr double partGap = 48;
constexpr double frameGap = 120;

std::vector<Part> partsOf(const BoxGraph& graph)
{
    const auto isWithinGroup = [&](const Link& link) {
        return graph.boxes[link.from.box].group == graph.boxes[link.to.box].group;
    };
    boost::disjoint_sets_with_storage<> sets(graph.boxes.size());
    for (const Link& link : graph.links) {
        if (isWithinGroup(link))
            sets.union_set(indexOf(link.from.box), indexOf(link.to.box));
    }
    std::vector<Part> parts;
    std::vector<std::optional<std::size_t>> partOf(graph.boxes.size());
    IdVector<BoxId, BoxId> inPart;
    for (const BoxId box : graph.boxes.ids()) {
        std::optional<std::size_t>& index = partOf[sets.find_set(indexOf(box))];
        Part& part = index ? parts[*index] : parts.emplace_back();
        index = &part - parts.data();
        part.boxes.add(box);
        inPart.add(part.graph.boxes.add(graph.boxes[box]));
    }
    for (const LinkId id : graph.links.ids()) {
        const Link& link = graph.links[id];
        if (!isWithinGroup(link))
            continue;
        Part& part = parts[*partOf[sets.find_set(indexOf(link.from.box))]];
        part.links.add(id);
        part.graph.links.add(
            {{inPart[link.from.box], link.from.index}, {inPart[link.to.box], link.to.index}, link.weight});
    }
    return parts;
}

struct Packing {
    std::vector<Point> corners;
    Size size;
};

/// On shelves, the tallest first, in about the shape of a screen.
Packing pack(const std::vector<Size>& sizes, double gap)
{
    std::vector<std::size_t> order(sizes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](std::size_t index) { return sizes[index].height; });
    double area = 0;
    for (const Size size : sizes)
        area += (size.width + gap) * (size.height + gap);
    const double width = std::max(std::sqrt(1.8 * area), std::ranges::max(sizes, {}, &Size::width).width);

    Packing packing{std::vector<Point>(sizes.size())};
    Point next;
    for (const std::size_t index : order) {
        if (next.x > 0 && next.x + sizes[index].width > width)
            next = {0, packing.size.height + gap};
        packing.corners[index] = next;
        packing.size = {std::max(packing.size.width, next.x + sizes[index].width),
                        std::max(packing.size.height, next.y + sizes[index].height)};
        next.x += sizes[index].width + gap;
    }
    return packing;
}

Point operator+(Point left, Point right)
{
    return {left.x + right.x, left.y + right.y};
}

} // namespace

Layout layOutAsAtlas(const BoxGraph& graph, const std::function<Layout(const BoxGraph&)>& layOutPart)
{
    std::vector<Part> parts = partsOf(graph);
    std::ranges::stable_sort(parts, std::greater(), [](const Part& part) { return part.links.size(); });
    std::vector<Layout> layouts(parts.size());
    parallelFor(parts.size(), [&](std::size_t index) { layouts[index] = layOutPart(parts[index].graph); });

    std::map<GroupId, std::vector<std::size_t>> groups;
    for (std::size_t index = 0; index < parts.size(); ++index)
        groups[parts[index].graph.boxes.front().group].push_back(index);
    const double margin = groups.size() > 1 ? frameMargin : 0;
    std::vector<Packing> insides;
    std::vector<Size> frames;
    for (const auto& [group, members] : groups) {
        std::vector<Size> sizes;
        std::ranges::transform(members, std::back_inserter(sizes),
                               [&](std::size_t index) { return layouts[index].size; });
        const Size inside = insides.emplace_back(pack(sizes, partGap)).size;
        frames.push_back({inside.width + 2 * margin, inside.height + 2 * margin});
    }

    const Packing outside = pack(frames, frameGap);
    Layout whole{outside.size, IdVector<BoxId, Point>(graph.boxes.size()), IdVector<LinkId, Route>(graph.links.size())};
    std::size_t place = 0;
    for (const auto& [group, members] : groups) {
        if (margin > 0)
            whole.frames.push_back({group, outside.corners[place], frames[place]});
        for (std::size_t member = 0; member < members.size(); ++member) {
            const Part& part = parts[members[member]];
            Layout& layout = layouts[members[member]];
            const Point shift = outside.corners[place] + insides[place].corners[member] + Point{margin, margin};
            for (const BoxId box : part.boxes.ids())
                whole.boxes[part.boxes[box]] = layout.boxes[box] + shift;
            for (const LinkId link : part.links.ids()) {
                for (Point& point : layout.routes[link].points)
                    point = point + shift;
                whole.routes[part.links[link]] = std::move(layout.routes[link]);
            }
            whole.crossings += layout.crossings;
        }
        ++place;
    }
    return whole;
}

} // namespace arcscope::layout
