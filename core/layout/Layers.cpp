#include "core/layout/Layers.h"

#include "core/support/Components.h"

#include <algorithm>
#include <cmath>
#include <queue>
#include <span>

namespace arcscope::layout {
namespace {

/// In a cycle of no more boxes, the order of the flow decides what points backward.
constexpr std::size_t mostInFlowOrder = 16;

struct Neighbour {
    BoxId box{};
    double weight = 0;
};

using Neighbours = IdVector<BoxId, std::vector<Neighbour>>;

class Ordering {
public:
    Ordering(const Neighbours& later, const Neighbours& earlier)
        : m_later(later), m_earlier(earlier), m_out(later.size()), m_in(later.size()), m_open(later.size())
    {
    }

    /// The strongly connected components in topological order.
    std::vector<BoxId> run()
    {
        std::vector<Arrow> arrows;
        for (const BoxId box : m_later.ids()) {
            for (const Neighbour& next : m_later[box])
                arrows.emplace_back(indexOf(box), indexOf(next.box));
        }
        const std::vector<std::uint32_t> components = strongComponents(m_later.size(), arrows);
        const auto componentOf = [&](BoxId box) { return components[indexOf(box)]; };

        std::vector<BoxId> order(m_later.ids().begin(), m_later.ids().end());
        std::ranges::stable_sort(order, std::greater(), componentOf);
        for (auto start = order.begin(); start != order.end();) {
            const auto end = std::ranges::upper_bound(order, componentOf(*start), std::greater(), componentOf);
            if (const std::span cycle(std::exchange(start, end), end); cycle.size() > mostInFlowOrder)
                putHeavyLinksForward(cycle);
        }
        return order;
    }

private:
    static constexpr double nothing = 1e-6;

    /// Sinks first, then sources, then by the surplus of weight going out.
    double urgencyOf(BoxId box) const
    {
        return m_out[box] < nothing ? HUGE_VAL : m_in[box] < nothing ? 1e300 : m_out[box] - m_in[box];
    }

    /// The method of Eades, Lin and Smyth (1993), with weights.
    void putHeavyLinksForward(std::span<BoxId> cycle)
    {
        for (const BoxId box : cycle)
            m_open[box] = true;
        for (const BoxId box : cycle) {
            for (const auto& [other, weight] : m_later[box]) {
                m_out[box] += m_open[other] ? weight : 0;
                m_in[other] += m_open[other] ? weight : 0;
            }
        }
        std::priority_queue<std::pair<double, std::ptrdiff_t>> queue;
        const auto offer = [&](BoxId box) { queue.emplace(urgencyOf(box), -static_cast<std::ptrdiff_t>(box)); };
        std::ranges::for_each(cycle, offer);
        for (auto front = cycle.begin(), back = cycle.end(); front != back;) {
            const auto [urgency, key] = queue.top();
            queue.pop();
            const auto box = static_cast<BoxId>(-key);
            if (!m_open[box] || urgency != urgencyOf(box))
                continue;
            *(m_out[box] < nothing ? --back : front++) = box;
            m_open[box] = false;
            for (const auto& [neighbours, sums] : {std::pair(&m_later, &m_in), std::pair(&m_earlier, &m_out)}) {
                for (const auto& [other, weight] : (*neighbours)[box]) {
                    if (m_open[other]) {
                        (*sums)[other] -= weight;
                        offer(other);
                    }
                }
            }
        }
    }

    const Neighbours& m_later;
    const Neighbours& m_earlier;
    IdVector<BoxId, double> m_out, m_in; ///< among the open boxes
    IdVector<BoxId, bool> m_open;
};

} // namespace

/// Longest paths. A box with more links ahead than behind then moves as far right as it can, which shortens them.
Layers assignLayers(const BoxGraph& graph)
{
    Neighbours later(graph.boxes.size());
    Neighbours earlier(graph.boxes.size());
    for (const Link& link : graph.links) {
        if (link.from.box == link.to.box)
            continue;
        later[link.from.box].push_back({link.to.box, link.weight});
        earlier[link.to.box].push_back({link.from.box, link.weight});
    }
    std::vector<BoxId> order = Ordering(later, earlier).run();
    IdVector<BoxId, std::size_t> place(order.size());
    for (std::size_t index = 0; index < order.size(); ++index)
        place[order[index]] = index;
    const auto forEachNeighbour = [&](BoxId box, const auto& visit) {
        for (const Neighbours* side : {&later, &earlier})
            std::ranges::for_each((*side)[box], visit, &Neighbour::box);
    };

    IdVector<BoxId, std::size_t> layerOf(order.size());
    for (const BoxId box : order) {
        for (const Neighbour& other : earlier[box]) {
            if (place[other.box] < place[box])
                layerOf[box] = std::max(layerOf[box], layerOf[other.box] + 1);
        }
    }
    std::ranges::reverse(order);
    for (const BoxId box : order) {
        std::ptrdiff_t pull = 0;
        std::size_t room = SIZE_MAX;
        forEachNeighbour(box, [&](BoxId other) {
            pull += place[other] > place[box] ? 1 : -1;
            room = place[other] > place[box] ? std::min(room, layerOf[other]) : room;
        });
        // The first box is where the flow starts.
        if (pull > 0 && room > layerOf[box] && (box != BoxId{0} || earlier[box].empty()))
            layerOf[box] = room - 1;
    }

    Layers layers(*std::ranges::max_element(layerOf) + 1);
    for (const BoxId box : graph.boxes.ids())
        layers[layerOf[box]].push_back(box);
    std::erase_if(layers, [](const auto& layer) { return layer.empty(); });
    return layers;
}

} // namespace arcscope::layout
