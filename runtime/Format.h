#pragma once

#include <stdint.h>

// All that the pass, the runtime and the reader agree on: the profile, and what instrumented code keeps in memory.

// --- The profile ---
//
// A row of 64-bit words in the writer's byte order: a header, then records. A record is its kind, its number of words,
// and those words. A text is its length in bytes, and then the bytes, filled up to a whole word with zeros.

#define ARCSCOPE_MAGIC "\211ARCS\r\n\032"

enum { ArcscopeVersion = 1 };

enum ArcscopeEnding {
    ArcscopeExited,
    ArcscopeRunning,  ///< a snapshot
    ArcscopeKilled,   ///< by `signal`
    ArcscopeReplaced, ///< by `exec`
};

struct ArcscopeHeader {
    char magic[8];
    uint64_t version;
    uint64_t process;
    uint64_t ending;
    uint64_t signal;
};

enum ArcscopeRecord {
    /// A checksum of the words before this record. It comes last.
    ArcscopeEndRecord,
    /// Text: the path of the program, or in later ones of a shared library, that holds instrumented modules.
    ArcscopeBinaryRecord,
    /// A stamp, a text that names the source, and a pair of index and value for each counter that is not 0.
    ArcscopeModuleRecord,
    /// The stamp and site of a dispatched call, a count, and the stamp and function that it entered. Where that
    /// stamp is 0, a text follows: the target's symbol, which may be empty. Those of one site and target add up.
    ArcscopeTargetRecord,
    /// How many entries were made, the position of the first word that is kept, and the words of the trace.
    ArcscopeTraceRecord,
    /// Nothing. Memory ran out, so counts were lost.
    ArcscopeLossRecord,
};

static inline uint64_t arcscopeChecksum(uint64_t sum, uint64_t word)
{
    return ((sum << 23 | sum >> 41) ^ word) * 0x9E3779B97F4A7C15U + 1;
}

/// In the trace, this comes before the values of each entry.
struct ArcscopeTraceEntry {
    uint64_t mark; ///< arcscopeTraceMark of its position; it is written last
    uint64_t stamp;
    uint32_t point;
    uint32_t values;
    uint32_t thread;
    uint32_t depth;
};

static inline uint64_t arcscopeTraceMark(uint64_t position)
{
    return position ^ 0xA5C3E1F00F1E3C5AU;
}

// --- In memory ---

/// A function whose address a module takes, and whose body it lacks.
struct ArcscopeImport {
    const void* address;
    uint64_t function;
};

/// Each module has one. Each thread that runs its code has an area for it: its counters, and then its sites.
struct ArcscopeModule {
    uint64_t stamp; ///< a hash of its code, never 0
    uint32_t counters;
    uint32_t sites;
    uint32_t importCount;
    uint32_t slot; ///< the runtime sets it: the index of its area in each thread's `__arcscope_areas`
    const char* source;
    const struct ArcscopeImport* imports;
};

enum { ArcscopeWays = 8, ArcscopeWayShift = 4, ArcscopePrefixMark = 0x53435241 };

struct ArcscopeWay {
    uintptr_t target;
    uint64_t count;
};

/// A dispatched call counts in way `(target >> ArcscopeWayShift) % ArcscopeWays`, if that holds its target.
struct ArcscopeSite {
    struct ArcscopeWay ways[ArcscopeWays];
    struct ArcscopeTarget* targets; ///< the runtime's record of each
};

/// Lies just before each function that a pointer may lead to.
struct ArcscopePrefix {
    uint64_t stamp;
    uint32_t function;
    uint32_t mark;
};
