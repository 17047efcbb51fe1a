#pragma once

#include "core/graph/Counts.h"
#include "core/graph/Graph.h"

#include <filesystem>
#include <memory>

namespace arcscope {

struct ControlFlow;
struct StackDepths;
struct Trace;

/// One profile, placed on the graph.
struct Run {
    std::string name;
    Counts counts;
    std::uint64_t records = 0;                      ///< in the profile
    std::uint64_t matchedRecords = 0;               ///< those that found their place in the graph
    std::shared_ptr<const ControlFlow> controlFlow; ///< null when the profile counts nothing within functions
    std::shared_ptr<const Trace> trace;             ///< null when the profile holds no values
};

/// An input that could not be used, while the rest was.
struct MissingInput {
    std::string name;
    std::string reason; ///< a whole message, which names the input
};

/// All that was loaded. It never changes afterwards, so threads share it freely.
struct Program {
    std::string name;
    Graph graph;
    std::vector<Run> runs;
    Counts counts;                                  ///< the sum of the runs
    std::optional<Run> baseline;                    ///< to compare with; it is not among the runs
    std::shared_ptr<const StackDepths> stackDepths; ///< null unless they were read from machine code
    /// When not empty the graph is incomplete, and says so wherever it is shown or exported.
    std::vector<MissingInput> missing;
    std::vector<std::string> warnings;
    std::vector<std::filesystem::path> inputs; ///< every file that was read
};

} // namespace arcscope
