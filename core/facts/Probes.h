#pragma once

#include "core/facts/Basics.h"
#include "core/flow/Function.h"

#include <string>

// What the counters of an instrumented module mean. It is a part of its facts, and is stored like them.

namespace arcscope::facts {

/// A tally is an event of the source, such as one call, or a group of tallies that happen together.
enum class TallyId : std::uint32_t {};
enum class CounterId : std::uint32_t {};
enum class SiteId : std::uint32_t {};
enum class PointId : std::uint32_t {};

struct Counter {
    TallyId tally{};
    /// A loop keeps its count in a register. This counter is no count, but is not 0 while such a loop runs.
    bool pending = false;
};

struct CountedEntry {
    FunctionId function{};
    TallyId tally{};
};

struct CountedCall {
    FunctionId caller{};
    FunctionId callee{};
    Location location;
    TallyId tally{};
};

struct DispatchSite {
    FunctionId caller{};
    Location location;
};

/// A function's blocks, as its source gives them.
struct FlowChart {
    FunctionId function{};
    flow::Shape shape;
    std::vector<std::vector<Location>> lines; ///< of each block
    std::vector<std::string> labels;          ///< of each jump
};

struct CountedFlow {
    FlowChart chart;
    IdVector<flow::EdgeId, std::optional<TallyId>> tallies; ///< the others follow from these
};

struct ProbedValue {
    std::string name;
    std::uint8_t type = 0; ///< as TracedVariable has them
    std::uint8_t role = 0;
};

struct ValuePoint {
    FunctionId function{};
    std::optional<std::uint32_t> block; ///< empty at the function's exit
    Location location;
    std::vector<ProbedValue> values;
};

struct Probes {
    std::uint64_t stamp = 0;
    IdVector<TallyId, std::vector<TallyId>> parts; ///< of each tally; they come before it
    IdVector<CounterId, Counter> counters;
    std::vector<CountedEntry> entries;
    std::vector<CountedCall> calls;
    IdVector<SiteId, DispatchSite> sites;
    std::vector<CountedFlow> flows;
    IdVector<PointId, ValuePoint> points;
};

} // namespace arcscope::facts
