#include "core/merge/Charts.h"

#include "core/names/Symbols.h"
#include "core/support/Sorted.h"

namespace arcscope {

namespace {

std::uint64_t workOf(const FunctionFlow& flow)
{
    Count all;
    for (const BasicBlock& block : flow.blocks)
        all = all + block.count.value_or(Count{});
    return all.value;
}

} // namespace

flow::EdgeCounts valuesOf(const ChartCounts& counts)
{
    flow::EdgeCounts values;
    for (const std::optional<Count>& count : counts)
        values.add(count ? std::optional(count->value) : std::nullopt);
    return values;
}

ChartCounts solveChart(const flow::Shape& shape, ChartCounts known, bool exact)
{
    exact &= std::ranges::all_of(known, [](const auto& count) { return !count || isExact(count); });
    const flow::Solution solution = flow::solve(networkOf(shape), valuesOf(known));
    const Basis basis = exact && solution.consistent ? Basis::Derived : Basis::Estimated;
    for (const flow::EdgeId edge : known.ids()) {
        if (!known[edge] && solution.counts[edge])
            known[edge] = Count{*solution.counts[edge], basis};
    }
    return known;
}

void FlowCollector::add(ModuleId module, const facts::FlowChart& chart, const ChartCounts& counts)
{
    const NodeId node = m_context.nodeOf(module, chart.function);
    const std::string& symbol = m_context.inputs().modules[module].functions[chart.function].symbol;
    if (m_context.graph().nodes[node].native || isThunk(symbol))
        return;
    FunctionFlow flow;
    for (const std::vector<facts::Location>& lines : chart.lines) {
        BasicBlock block{.count = counts[flow::Shape::body(flow.blocks.size())]};
        for (const facts::Location& line : lines) {
            if (const auto position = m_context.positionOf(module, line))
                block.lines.push_back(*position);
        }
        sortUnique(block.lines);
        flow.blocks.add(std::move(block));
    }
    for (const flow::Shape::Jump& jump : chart.shape.jumps) {
        const std::size_t index = flow.edges.size();
        flow.edges.push_back(
            {BasicBlockId{jump.from}, BasicBlockId{jump.to}, chart.labels[index], counts[chart.shape.jump(index)]});
    }

    // Of a constructor's or destructor's variants, the last has the body.
    const auto [chosen, isNew] = m_symbols.try_emplace(node, symbol);
    FunctionFlow& sum = m_flow.functions[node];
    if (isNew || symbol > chosen->second) {
        chosen->second = symbol;
        sum = std::move(flow);
    } else if (symbol == chosen->second) {
        // Copies that were compiled with other options may differ. The one that ran most is shown.
        if (workOf(flow) > workOf(sum))
            std::swap(flow, sum);
        if (workOf(flow) > 0)
            addFlow(sum, &flow);
    }
}

std::shared_ptr<const ControlFlow> FlowCollector::finish() &&
{
    return m_flow.functions.empty() ? nullptr : std::make_shared<ControlFlow>(std::move(m_flow));
}

} // namespace arcscope
