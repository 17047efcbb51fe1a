#include "core/merge/llvm/BodyFlow.h"

namespace arcscope {

BodyFlow solveBody(const MeasuredBody& body, std::optional<Count> entries, std::span<const CallState> calls,
                   Leaks leaks)
{
    const auto measured = [&](const std::vector<std::optional<std::uint64_t>>& values, std::size_t index) {
        return index < values.size() && values[index] ? std::optional(Count{*values[index], body.basis}) : std::nullopt;
    };
    const flow::Shape& blocks = body.map->chart.shape;
    std::vector<bool> goesOn(blocks.open.size());
    for (const flow::Shape::Jump& jump : blocks.jumps)
        goesOn[jump.from] = true;

    // Blocks are cut into stretches after each call that escapes.
    flow::Shape stretches;
    ChartCounts known{entries};
    std::vector<std::uint32_t> first;
    std::vector<std::uint32_t> last;
    std::vector<std::uint32_t> stretchOfCall;
    std::vector<bool> neverUnwinds(blocks.open.size());
    const auto begin = [&](std::optional<Count> count) {
        stretches.open.push_back(false);
        known.add(count);
        return static_cast<std::uint32_t>(stretches.open.size() - 1);
    };
    const auto learn = [&](std::optional<Count> count) { known.back() = known.back() ? known.back() : count; };
    for (std::size_t block = 0; block < blocks.open.size(); ++block) {
        std::uint32_t stretch = first.emplace_back(begin(measured(body.blockStarts, block)));
        for (const facts::Step& step : body.map->steps[block]) {
            if (step.kind == facts::Step::Kind::Counter) {
                if (step.counter < body.counters.size())
                    known.back() = Count{body.counters[step.counter], body.basis};
                continue;
            }
            const CallState& call = calls[stretchOfCall.size()];
            stretchOfCall.push_back(stretch);
            learn(call.count);
            neverUnwinds[block] = step.unwinds && !call.escapes;
            if (call.escapes) {
                stretches.open.back() = leaks == Leaks::Allowed;
                stretches.jumps.push_back({stretch, stretch + 1});
                stretch = begin(std::nullopt);
            }
        }
        learn(measured(body.blockEnds, block));
        stretches.open.back() = !goesOn[block];
        last.push_back(stretch);
    }
    const std::size_t cuts = stretches.jumps.size();
    known.resize(known.size() + cuts);
    for (std::size_t index = 0; index < blocks.jumps.size(); ++index) {
        stretches.jumps.push_back({last[blocks.jumps[index].from], first[blocks.jumps[index].to]});
        const std::uint32_t from = blocks.jumps[index].from;
        const bool isUntaken = neverUnwinds[from] && index > 0 && blocks.jumps[index - 1].from == from;
        known.add(measured(body.jumps, index));
        learn(isUntaken ? std::optional(Count{0, Basis::Derived}) : std::nullopt);
    }
    known.resize(known.size() + std::ranges::count(stretches.open, true));
    const ChartCounts solved = solveChart(stretches, known, true);

    BodyFlow result{{solved[flow::Shape::entry()]}};
    for (const std::uint32_t stretch : first)
        result.chart.add(solved[flow::Shape::body(stretch)]);
    for (std::size_t index = 0; index < blocks.jumps.size(); ++index)
        result.chart.add(solved[stretches.jump(cuts + index)]);
    for (const std::uint32_t stretch : stretchOfCall)
        result.calls.push_back(solved[flow::Shape::body(stretch)]);
    if (leaks == Leaks::Ignored) {
        const auto bounds = flow::boundsUnderLeaks(networkOf(stretches), valuesOf(known));
        for (const std::uint32_t stretch : stretchOfCall)
            result.bounds.push_back(bounds[flow::Shape::body(stretch)]);
    }
    return result;
}

} // namespace arcscope
