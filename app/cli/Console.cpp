#include "app/cli/Console.h"

#include "core/support/Files.h"
#include "core/support/Text.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <sstream>

#include <unistd.h>

namespace arcscope::cli {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds drawingInterval(100);
constexpr std::size_t barWidth = 24;
constexpr std::string_view eraseLine = "\r\x1b[K";

/// Unlike fmt::print it does not throw: a message that cannot be shown must not fail the work.
void printError(std::string_view text)
{
    std::fwrite(text.data(), 1, text.size(), stderr);
}

bool canRedraw()
{
    const char* terminal = std::getenv("TERM");
    return isatty(STDERR_FILENO) && terminal && std::string_view(terminal) != "dumb";
}

} // namespace

void printResult(std::string_view text)
{
    writeFile("-", text);
}

void printMessage(std::string_view text)
{
    std::string message = "arcscope: ";
    std::istringstream lines{std::string(text)};
    for (std::string line; std::getline(lines, line);)
        message += printable(line) + '\n';
    printError(message);
}

void printFaults(const Program& program)
{
    const auto tellMatch = [](const Run& run) {
        if (run.matchedRecords < run.records)
            printMessage(fmt::format("{}: {} of its {} match the program.", run.name, withCommas(run.matchedRecords),
                                     counted(run.records, "record")));
    };
    std::ranges::for_each(program.runs, tellMatch);
    if (program.baseline)
        tellMatch(*program.baseline);
    for (const std::string& warning : program.warnings)
        printMessage("warning: " + warning);
    for (const MissingInput& input : program.missing)
        printMessage(input.reason);
    if (!program.missing.empty())
        printMessage("The graph is incomplete: " + counted(program.missing.size(), "input") + " could not be used.");
}

ProgressBar::ProgressBar(std::stop_token stop)
    : m_job{.stop = std::move(stop)}, m_nextDrawing(Clock::now() + drawingInterval)
{
    if (canRedraw())
        m_job.onProgress = [this](const Progress& progress) { draw(progress); };
}

void ProgressBar::erase()
{
    if (!m_activity.empty())
        printError(eraseLine);
    m_activity.clear();
}

void ProgressBar::draw(const Progress& progress)
{
    const bool outdated = !m_activity.empty() && m_activity != progress.activity;
    if (Clock::now() < m_nextDrawing && !outdated)
        return;
    m_nextDrawing = Clock::now() + drawingInterval;
    m_activity = progress.activity;

    std::string line = fmt::format("{}{}", eraseLine, printable(progress.activity));
    if (progress.total > 0) {
        const std::string bar(barWidth * std::min(progress.done, progress.total) / progress.total, '#');
        line += fmt::format(" [{:<{}}] {}/{}", bar, barWidth, withCommas(progress.done), withCommas(progress.total));
    }
    printError(line);
}

} // namespace arcscope::cli
