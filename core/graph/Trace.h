#pragma once

#include "core/graph/ControlFlow.h"

// The values that chosen functions computed during a run.

namespace arcscope {

enum class TracePointId : std::uint32_t {};

struct TracedVariable {
    enum class Type : std::uint8_t { Signed, Unsigned, Boolean, Float, Double, Pointer };
    enum class Role : std::uint8_t { Computed, Argument, Result };

    std::string name; ///< as in the source: "sum", "ray->depth", or "f()" for what a call gave; "return" for a Result
    Type type = Type::Signed;
    Role role = Role::Computed;
};

/// A place where values are recorded.
struct TracePoint {
    NodeId function{};
    std::optional<BasicBlockId> block; ///< the block that is left, numbered as in FunctionFlow; empty at the exit
    std::optional<Position> position;
    std::vector<TracedVariable> variables;
};

/// One passage of a point.
struct TraceRecord {
    TracePointId point{};
    std::uint32_t thread = 0;   ///< from 1, in order of first record
    std::uint32_t depth = 0;    ///< how many calls of traced functions were open around this one
    std::size_t firstValue = 0; ///< in Trace::values
};

struct Trace {
    IdVector<TracePointId, TracePoint> points;
    std::vector<TraceRecord> records;  ///< oldest first, so a function's exit follows those of its callees
    std::vector<std::uint64_t> values; ///< bits, for textOf
    std::uint64_t dropped = 0;         ///< records that the buffer had no room to keep

    /// One for each variable of the record's point.
    std::span<const std::uint64_t> valuesOf(const TraceRecord& record) const
    {
        return std::span(values).subspan(record.firstValue, points[record.point].variables.size());
    }
};

std::string_view nameOf(TracedVariable::Type type);
std::string_view nameOf(TracedVariable::Role role);

/// "-3", "true", "0.25", "0x7ffd5a10" or "null".
std::string textOf(TracedVariable::Type type, std::uint64_t bits);

} // namespace arcscope
