#pragma once

#include "core/facts/Probes.h"

// What arcscope-counters tells about LLVM's own profiles and instrumentation. None of it is stored.

namespace arcscope::facts {

/// One function of a profile of LLVM's.
struct CounterRecord {
    struct Target {
        std::string name; ///< empty for a function that is not instrumented
        std::uint64_t count = 0;
    };

    std::string name;
    std::uint64_t hash = 0;
    std::vector<std::uint64_t> counters;
    std::vector<std::vector<Target>> sites; ///< of each dispatched call, where targets were recorded
};

struct CounterProfile {
    bool irLevel = false;    ///< counters lie on edges; otherwise on regions of the source, the entry first
    bool entryFirst = false; ///< the first counter is the entry's all the same
    bool loopEntries = false;
    bool coverageOnly = false; ///< a counter is 1 or 0
    bool otherRelease = false; ///< of LLVM, which may choose other edges than ours
    std::vector<CounterRecord> records;
};

struct Step {
    enum class Kind : std::uint8_t {
        Counter,
        Call,
        LeavingCall, ///< to a function that never returns
        ForkingCall, ///< to one that may return twice
    };

    Kind kind = Kind::Call;
    std::uint32_t counter = 0;
    FunctionId caller{};
    std::optional<FunctionId> callee; ///< empty for a dispatched call
    Location location;
    std::optional<std::uint64_t> carried; ///< about how often it ran, by the profile that the module carries
    bool mayThrow = false;
    bool unwinds = false; ///< it ends its block, and an exception from it takes the block's second jump
};

struct BodyMap {
    FlowChart chart;
    std::vector<std::vector<Step>> steps; ///< of each block, in order
    std::optional<std::uint64_t> hash;    ///< where it has counters
    std::uint32_t counters = 0;
    std::optional<std::uint64_t> carriedEntries;
};

struct CounterMap {
    bool optimised = false;
    bool instrumented = false; ///< as it was given
    bool irLevel = false;
    bool atomic = false;
    std::vector<BodyMap> bodies; ///< in the module's order
};

} // namespace arcscope::facts
