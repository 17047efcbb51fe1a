#pragma once

#include "core/profile/ByteReader.h"

#include <vector>

namespace arcscope {

/// What a program built with -pg wrote: addresses, with nothing that names the program.
struct Gmon {
    struct Arc {
        std::uint64_t from = 0; ///< in or near the caller; how near depends on the writer
        std::uint64_t self = 0; ///< in the callee
        std::uint64_t count = 0;
    };

    /// Samples of the program counter, in bins that divide a range evenly.
    struct Histogram {
        std::uint64_t low = 0;
        std::uint64_t high = 0;
        std::uint32_t samplesPerSecond = 0;
        std::vector<std::uint16_t> bins;
    };

    std::vector<Arc> arcs;
    std::vector<Histogram> histograms;

    // Only our Nios II runtime tells of these.
    std::uint64_t lostCalls = 0;
    std::uint64_t lostSamples = 0;
    bool superseded = false; ///< a later profile in the same log is damaged
};

/// GNU's tagged layout, or 4.4BSD's. Both have a magic number.
bool isGmon(std::string_view bytes);

/// The old BSD layout has none, so only the sizes in its header give it away.
bool isOldBsdGmon(std::string_view bytes);

/// Reads any of the three. The file does not state its encoding, which is that of the executable. Throws Error.
Gmon parseGmon(const std::filesystem::path& file, std::string_view bytes, Encoding encoding);

} // namespace arcscope
