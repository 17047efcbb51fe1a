#pragma once

#include "core/facts/Counters.h"
#include "core/merge/Context.h"
#include "core/merge/Observations.h"

namespace arcscope {

/// One function's code, and what a profile without arcs has measured of it.
struct MeasuredBody {
    ModuleId module{};
    facts::FunctionId function{};
    const facts::BodyMap* map = nullptr; ///< null where its control flow is unknown, or is not what ran
    Basis basis = Basis::Measured;       ///< of the numbers below

    std::optional<std::uint64_t> entries;
    std::span<const std::uint64_t> counters;
    std::vector<std::optional<std::uint64_t>> blockStarts, blockEnds, jumps; ///< each may be empty

    /// For each dispatched call in order, the functions that it entered. One without a node is not watched.
    std::vector<std::vector<std::pair<std::optional<NodeId>, std::uint64_t>>> targets;
};

/// Works out entries and arcs. `bodies` holds each function of the modules once, measured or not. With `wholeProgram`,
/// no code beyond them calls their functions by name.
Observations deriveArcs(const std::vector<MeasuredBody>& bodies, bool wholeProgram, const MergeContext& context);

/// A body for each function that the modules define; of an inline function's copies, the first. `maps` may be empty.
std::vector<MeasuredBody> bodiesOf(const MergeContext& context,
                                   const IdVector<ModuleId, std::optional<facts::CounterMap>>& maps);

/// Maps the modules that have bitcode, on all cores.
IdVector<ModuleId, std::optional<facts::CounterMap>> mapModules(const MergeContext& context,
                                                                const facts::CounterProfile& profile);

} // namespace arcscope
