#pragma once

#include "core/support/Files.h"

#include <cstdint>
#include <vector>

// The profile that Arcscope's own runtime writes. runtime/Format.h defines it.

namespace arcscope::arcs {

enum class Stamp : std::uint64_t { None };

struct Module {
    Stamp stamp{};
    std::string source;
    std::vector<std::pair<std::uint64_t, std::uint64_t>> counters; ///< index and value, of those that are not 0
};

struct Target {
    Stamp caller{};
    std::uint64_t site = 0;
    std::uint64_t count = 0;
    Stamp callee{};
    std::uint64_t function = 0;
    std::string symbol; ///< where there is no callee's stamp; it may be empty
};

struct TraceEntry {
    Stamp module{};
    std::uint32_t point = 0;
    std::uint32_t thread = 0;
    std::uint32_t depth = 0;
    std::vector<std::uint64_t> values;
};

struct Profile {
    bool interrupted = false; ///< by a signal or for a snapshot, at any instruction
    bool lostCounts = false;
    std::vector<std::filesystem::path> binaries; ///< the program, then its libraries
    std::vector<Module> modules;
    std::vector<Target> targets;
    std::vector<TraceEntry> trace;
    std::uint64_t traceEntriesMade = 0;
};

bool recognise(std::string_view bytes);

/// Throws Error for a file that is damaged or of a later version.
Profile parse(const FileContent& file);

} // namespace arcscope::arcs
