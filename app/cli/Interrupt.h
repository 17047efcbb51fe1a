#pragma once

#include <stop_token>

namespace arcscope::cli {

/// From now on Ctrl+C, SIGTERM and SIGHUP request a stop, and a closed pipe or a file-size limit makes a write fail
/// and does not end the process. Call it once, before any thread starts. Child processes inherit the blocked signals.
///
/// A second signal ends the process at once, as does work that has not stopped after two seconds.
std::stop_token stopOnInterrupt();

/// Ends the process by the signal that requested the stop, so that a calling script stops too.
[[noreturn]] void endAsInterrupted();

} // namespace arcscope::cli
