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
    for (std::size_t i = 0; i < sums.size(); ++i)
        sums[i].count = sumOf(sums[i].count, more ? (*more)[i].count : std::nullopt);
}

} // namespace

void addFlow(FunctionFlow& sum, const FunctionFlow* more)
{
    const bool fits = more != nullptr && haveOneShape(sum, *more);
    addEach<BasicBlock>(sum.blocks, fits ? &more->blocks : nullptr);
    addEach(sum.edges, fits ? &more->edges : nullptr);
}

} // namespace arcscope
