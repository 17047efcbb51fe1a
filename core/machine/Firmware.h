#pragma once

#include "core/binary/DebugInfo.h"
#include "core/binary/Nios2Flow.h"
#include "core/facts/Facts.h"
#include "core/graph/StackDepths.h"
#include "core/support/Job.h"

namespace arcscope::machine {

struct Firmware {
    /// Throws Error when it has no symbols, or is not R1 code.
    Firmware(const FileContent& file, const Job& job);

    std::optional<RoutineId> destinationOf(const nios2::Transfer& transfer) const;
    bool isProfilingHook(RoutineId routine) const;

    Executable executable;
    DebugInfo debugInfo;
    IdVector<RoutineId, nios2::RoutineFlow> flows;
};

using FunctionOf = IdVector<RoutineId, facts::FunctionId>;
using Locate = std::function<facts::Location(const SourcePlace&)>;

/// Adds vtables, type information and the classes of debug information.
void addClasses(facts::Facts& facts, Firmware& firmware, const FunctionOf& functions, const Locate& locate);

/// What an indirect branch of a routine may enter.
struct Dispatches {
    std::vector<RoutineId> targets;
    bool complete = false;
};

StackDepths stackDepthsOf(const Firmware& firmware, const IdVector<RoutineId, NodeId>& nodes,
                          const IdVector<RoutineId, Dispatches>& dispatches, const Graph& graph);

} // namespace arcscope::machine
