#pragma once

#include "core/graph/Program.h"
#include "core/support/Job.h"

#include <chrono>

namespace arcscope::cli {

/// To standard output. Throws Error when it cannot be written.
void printResult(std::string_view text);

/// To standard error, after the program's name. Control characters but the line end are made harmless.
void printMessage(std::string_view text);

/// Tells of the inputs that could not be used, and of warnings.
void printFaults(const Program& program);

/// A progress bar on standard error, if that is a terminal and the work takes long enough to notice.
class ProgressBar {
public:
    explicit ProgressBar(std::stop_token stop);
    ProgressBar(const ProgressBar&) = delete;
    ProgressBar& operator=(const ProgressBar&) = delete;
    ~ProgressBar() { erase(); }

    const Job& job() const { return m_job; }

    /// Call it before printing anything else.
    void erase();

private:
    void draw(const Progress& progress);

    Job m_job;
    std::chrono::steady_clock::time_point m_nextDrawing;
    std::string m_activity; ///< empty when nothing is drawn
};

} // namespace arcscope::cli
