#pragma once

#include "core/graph/ControlFlow.h"
#include "core/merge/Context.h"

namespace arcscope {

/// A count for each edge of a function's network.
using ChartCounts = IdVector<flow::EdgeId, std::optional<Count>>;

flow::EdgeCounts valuesOf(const ChartCounts& counts);

/// Fills in what conservation gives. Where the counts do not balance, or `exact` is false, those are estimates.
ChartCounts solveChart(const flow::Shape& shape, ChartCounts known, bool exact);

/// Gathers the control flow of functions, which several modules may hold, under several symbols.
class FlowCollector {
public:
    explicit FlowCollector(const MergeContext& context) : m_context(context) {}

    void add(ModuleId module, const facts::FlowChart& chart, const ChartCounts& counts);

    /// Null when nothing was added.
    std::shared_ptr<const ControlFlow> finish() &&;

private:
    const MergeContext& m_context;
    ControlFlow m_flow;
    HashMap<NodeId, std::string_view> m_symbols;
};

} // namespace arcscope
