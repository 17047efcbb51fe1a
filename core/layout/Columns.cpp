#include "core/layout/Columns.h"

#include <algorithm>
#include <limits>

namespace arcscope::layout {
namespace {

using Neighbours = IdVector<BoxId, std::vector<BoxId>>;
using Layers = std::vector<std::vector<BoxId>>;

/// Wrapping lengthens links, which pays only while the whole drawing may still fit the page.
constexpr std::size_t mostBoxesToWrap = 40;
constexpr double usualTracks = 12; ///< what the links beside a column add to its width

/// Appends the unseen boxes that `start` leads to, each after all that it leads to.
void appendPostorder(const Neighbours& next, BoxId start, IdVector<BoxId, bool>& seen, std::vector<BoxId>& order)
{
    if (seen[start])
        return;
    seen[start] = true;
    std::vector<std::pair<BoxId, std::size_t>> stack{{start, 0}};
    while (!stack.empty()) {
        auto& [box, done] = stack.back();
        if (done == next[box].size()) {
            order.push_back(box);
            stack.pop_back();
        } else if (const BoxId other = next[box][done++]; !seen[other]) {
            seen[other] = true;
            stack.emplace_back(other, 0);
        }
    }
}

/// The strongly connected components in topological order (Kosaraju), each in the order of its ids.
std::vector<BoxId> flowOrder(const Neighbours& successors, const Neighbours& predecessors)
{
    IdVector<BoxId, bool> seen(successors.size());
    std::vector<BoxId> finished;
    for (const BoxId box : successors.ids())
        appendPostorder(successors, box, seen, finished);

    seen.assign(seen.size(), false);
    std::vector<BoxId> order;
    for (; !finished.empty(); finished.pop_back()) {
        const auto start = std::ssize(order);
        appendPostorder(predecessors, finished.back(), seen, order);
        std::sort(order.begin() + start, order.end());
    }
    return order;
}

/// Longest paths. A box that nothing links to then moves as far right as it can.
Layers assignLayers(const BoxGraph& graph)
{
    Neighbours later(graph.boxes.size());
    Neighbours earlier(graph.boxes.size());
    for (const Link& link : graph.links) {
        if (link.from.box == link.to.box)
            continue;
        later[link.from.box].push_back(link.to.box);
        earlier[link.to.box].push_back(link.from.box);
    }
    const std::vector<BoxId> order = flowOrder(later, earlier);
    IdVector<BoxId, std::size_t> place(order.size());
    for (std::size_t index = 0; index < order.size(); ++index)
        place[order[index]] = index;

    IdVector<BoxId, std::size_t> layerOf(order.size());
    for (const BoxId box : order) {
        for (const BoxId other : earlier[box]) {
            if (place[other] < place[box])
                layerOf[box] = std::max(layerOf[box], layerOf[other] + 1);
        }
    }
    for (const BoxId box : order) {
        if (earlier[box].empty() && !later[box].empty())
            layerOf[box] = layerOf[std::ranges::min(later[box], {}, [&](BoxId other) { return layerOf[other]; })] - 1;
    }

    Layers layers(*std::ranges::max_element(layerOf) + 1);
    for (const BoxId box : graph.boxes.ids())
        layers[layerOf[box]].push_back(box);
    return layers;
}

struct Packing {
    Columns columns;
    double zoom = 0; ///< at which it fits the page; at most 1
};

double heightOf(const BoxGraph& graph, const std::vector<BoxId>& layer, const LayoutOptions& options)
{
    double height = 0;
    for (const BoxId box : layer)
        height += graph.boxes[box].size.height + options.boxGap;
    return height;
}

/// Layers share a column while it stays below `stackLimit`, and a layer wraps where it passes `wrapLimit`.
Packing pack(const BoxGraph& graph, const Layers& layers, const LayoutOptions& options, double stackLimit,
             double wrapLimit)
{
    Columns columns{.columnOf = IdVector<BoxId, std::uint32_t>(graph.boxes.size())};
    std::vector<Size> sizes(1);
    for (const auto& layer : layers) {
        if (sizes.back().height > 0 && sizes.back().height + heightOf(graph, layer, options) > stackLimit)
            sizes.emplace_back();
        for (const BoxId box : layer) {
            const Size size = graph.boxes[box].size;
            if (sizes.back().height > 0 && sizes.back().height + size.height > wrapLimit)
                sizes.emplace_back();
            sizes.back().width = std::max(sizes.back().width, size.width);
            sizes.back().height += size.height + options.boxGap;
            columns.order.push_back(box);
            columns.columnOf[box] = static_cast<std::uint32_t>(sizes.size() - 1);
        }
    }
    columns.count = columns.columnOf[columns.order.back()] + 1;

    const double gap = options.columnGap + usualTracks;
    Size whole{-options.columnGap, 0};
    for (const Size size : sizes)
        whole = {whole.width + size.width + gap, std::max(whole.height, size.height)};
    return {std::move(columns), std::min({1.0, options.page.width / whole.width, options.page.height / whole.height})};
}

} // namespace

Columns assignColumns(const BoxGraph& graph, const LayoutOptions& options)
{
    constexpr double never = std::numeric_limits<double>::infinity();
    constexpr double worthwhile = 1.08; // plain layers are easiest to follow, so a small gain does not count
    constexpr double step = 1.07;

    const Layers layers = assignLayers(graph);
    Packing best = pack(graph, layers, options, 0, never);
    const auto consider = [&](double stackLimit, double wrapLimit) {
        Packing packing = pack(graph, layers, options, stackLimit, wrapLimit);
        if (packing.zoom > best.zoom * worthwhile)
            best = std::move(packing);
    };
    for (double limit = options.page.height / 4; limit * best.zoom < options.page.height;) {
        consider(limit, never);
        if (graph.boxes.size() <= mostBoxesToWrap)
            consider(limit, std::max(limit, options.page.height));
        limit *= step;
    }
    return std::move(best.columns);
}

} // namespace arcscope::layout
