#include "core/flow/Function.h"

namespace arcscope::flow {

Network networkOf(const Shape& shape)
{
    constexpr VertexId outside{0};
    const auto top = [](std::size_t block) { return static_cast<VertexId>(1 + 2 * block); };
    const auto bottom = [](std::size_t block) { return static_cast<VertexId>(2 + 2 * block); };

    Network network{{outside, top(0)}};
    for (std::size_t block = 0; block < shape.open.size(); ++block)
        network.add({top(block), shape.open[block] ? outside : bottom(block)});
    for (const Shape::Jump& jump : shape.jumps)
        network.add({bottom(jump.from), top(jump.to)});
    for (std::size_t block = 0; block < shape.open.size(); ++block) {
        if (shape.open[block])
            network.add({outside, bottom(block)});
    }
    return network;
}

} // namespace arcscope::flow
