#include "core/graph/ControlFlow.h"

#include <algorithm>

namespace arcscope {
namespace {

bool haveOneShape(const FunctionFlow& left, const FunctionFlow& right)
{
    const auto ends = [](const FlowEdge& edge) { return std::pair(edge.from, edge.to); };
    return left.blocks.size() == right.blocks.size() && std::ranges::equal(left.edges, right.edges, {}, ends, ends);
}

template <class Part> void addEach(std::vector<Part>& sums, const std::vector<Part>* more)
{
    constexpr Count untold{0, Basis::Estimated};
    for (std::size_t i = 0; i < sums.size(); ++i) {
        const Count sum = sums[i].count.value_or(untold) + (more ? (*more)[i].count.value_or(untold) : untold);
        sums[i].count = sum == untold ? std::nullopt : std::optional(sum);
    }
}

} // namespace

void addFlow(FunctionFlow& sum, const FunctionFlow* more)
{
    const bool fits = more != nullptr && haveOneShape(sum, *more);
    addEach<BasicBlock>(sum.blocks, fits ? &more->blocks : nullptr);
    addEach(sum.edges, fits ? &more->edges : nullptr);
}

} // namespace arcscope
