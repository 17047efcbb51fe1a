#include "core/layout/Columns.h"

#include "core/layout/Layers.h"

#include <algorithm>
#include <cmath>
#include <limits>

namespace arcscope::layout {
namespace {

/// Wrapping lengthens links. That pays while the whole drawing may still fit the page, and again for very long layers.
constexpr std::size_t mostBoxesToWrap = 40;
constexpr double mostPagesHigh = 4;
constexpr double usualTracks = 12; ///< what the links beside a column add to its width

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

/// A layer of one box joins the column before it while that stays below `stackLimit`: the links into a larger one would
/// tangle beside the column. A layer wraps where it passes `wrapLimit`.
Packing pack(const BoxGraph& graph, const Layers& layers, const LayoutOptions& options, double stackLimit,
             double wrapLimit)
{
    Columns columns{.columnOf = IdVector<BoxId, std::uint32_t>(graph.boxes.size())};
    std::vector<Size> sizes(1);
    for (const auto& layer : layers) {
        if (sizes.back().height > 0 &&
            (layer.size() > 1 || sizes.back().height + heightOf(graph, layer, options) > stackLimit))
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

    Layers layers = assignLayers(graph);
    if (graph.boxes.size() > mostBoxesToWrap) {
        // Of a layer that is wrapped, the boxes that lead on go last.
        IdVector<BoxId, bool> leadsOn(graph.boxes.size());
        for (const Link& link : graph.links)
            leadsOn[link.from.box] = true;
        double area = 0;
        for (auto& layer : layers) {
            std::ranges::stable_partition(layer, [&](BoxId box) { return !leadsOn[box]; });
            for (const BoxId box : layer)
                area +=
                    (graph.boxes[box].size.width + options.columnGap) * (graph.boxes[box].size.height + options.boxGap);
        }
        return pack(graph, layers, options, 0, std::max(mostPagesHigh * options.page.height, std::sqrt(area))).columns;
    }
    Packing best = pack(graph, layers, options, 0, never);
    const auto consider = [&](double stackLimit, double wrapLimit) {
        Packing packing = pack(graph, layers, options, stackLimit, wrapLimit);
        if (packing.zoom > best.zoom * worthwhile)
            best = std::move(packing);
    };
    for (double limit = options.page.height / 4; limit * best.zoom < options.page.height;) {
        consider(limit, never);
        consider(limit, std::max(limit, options.page.height));
        limit *= step;
    }
    return std::move(best.columns);
}

} // namespace arcscope::layout
