#pragma once

#include <cstddef>
#include <exception>
#include <functional>
#include <stop_token>
#include <string>

namespace arcscope {

/// Thrown out of a stage that was asked to stop.
struct Cancelled : std::exception {
    const char* what() const noexcept override { return "cancelled"; }
};

struct Progress {
    std::string activity; ///< such as "Reading bitcode"
    std::size_t done = 0;
    std::size_t total = 0; ///< 0 when the amount of work is unknown
};

/// What a long stage needs from its caller. A default Job runs silently to the end.
struct Job {
    std::stop_token stop;
    std::function<void(const Progress&)> onProgress; ///< called from any thread, one call at a time

    void throwIfStopped() const
    {
        if (stop.stop_requested())
            throw Cancelled();
    }

    void report(const Progress& progress) const
    {
        throwIfStopped();
        if (onProgress)
            onProgress(progress);
    }
};

} // namespace arcscope
