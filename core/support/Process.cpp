#include "core/support/Process.h"

#include "core/support/Error.h"
#include "core/support/Job.h"
#include "core/support/MemoryFile.h"

#include <algorithm>
#include <array>
#include <csignal>
#include <cstring>
#include <future>

#include <spawn.h>

#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

// posix_spawn and not QProcess: Qt 6.4 forks, which copies the page tables of a large graph for each child.

namespace arcscope {
namespace {

[[noreturn]] void fail(std::string_view what, int error)
{
    throw Error(fmt::format("Cannot {}: {}.", what, std::generic_category().message(error)));
}

std::vector<char*> pointersTo(const std::vector<std::string>& strings)
{
    std::vector<char*> pointers;
    pointers.reserve(strings.size() + 1);
    for (const std::string& string : strings)
        pointers.push_back(const_cast<char*>(string.c_str()));
    return pointers;
}

std::vector<char*> environmentWith(const std::vector<std::string>& settings)
{
    std::vector<char*> environment = pointersTo(settings);
    for (char** ours = environ; *ours; ++ours) {
        const std::string_view name(*ours, std::strcspn(*ours, "=") + 1);
        if (std::ranges::none_of(settings, [&](const std::string& setting) { return setting.starts_with(name); }))
            environment.push_back(*ours);
    }
    environment.push_back(nullptr);
    return environment;
}

pid_t spawn(const Command& command, const std::array<int, 3>& streams)
{
    std::vector<char*> arguments = pointersTo(command.arguments);
    arguments.push_back(nullptr);
    const std::vector<char*> environment = environmentWith(command.environment);

    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    for (int stream = 0; stream < 3; ++stream)
        posix_spawn_file_actions_adddup2(&actions, streams[stream], stream);
    if (!command.directory.empty())
        posix_spawn_file_actions_addchdir_np(&actions, command.directory.c_str());
    pid_t child = 0;
    const int error = posix_spawnp(&child, arguments[0], &actions, nullptr, arguments.data(), environment.data());
    posix_spawn_file_actions_destroy(&actions);
    if (error != 0)
        fail("start " + command.arguments[0] + (command.directory.empty() ? "" : " in " + command.directory.string()),
             error);
    return child;
}

/// Returns once the child has ended. It is not reaped, so its id stays safe to signal.
void awaitEnd(pid_t child)
{
    siginfo_t info{};
    while (waitid(P_PID, static_cast<id_t>(child), &info, WEXITED | WNOWAIT) != 0 && errno == EINTR) {
    }
}

} // namespace

Outcome runProcess(const Command& command, const std::stop_token& stop)
{
    MemoryFile input;
    input.append(command.input);
    input.append(command.moreInput);
    const MemoryFile output;
    const MemoryFile errors;
    const pid_t child = spawn(command, {input.descriptor(), output.descriptor(), errors.descriptor()});

    Outcome outcome;
    {
        const std::stop_callback endOnStop(stop, [child] { kill(child, SIGKILL); });
        if (command.timeLimit) {
            const auto end = std::async(std::launch::async, awaitEnd, child);
            outcome.timedOut = end.wait_for(*command.timeLimit) == std::future_status::timeout;
            if (outcome.timedOut)
                kill(child, SIGKILL);
        }
        awaitEnd(child);
    }
    int status = 0;
    waitpid(child, &status, 0);
    if (stop.stop_requested())
        throw Cancelled();

    outcome.status = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    outcome.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
    outcome.output = output.bytes();
    outcome.errors = errors.bytes();
    return outcome;
}

void replaceProcess(std::vector<std::string> arguments)
{
    std::vector<char*> words;
    std::ranges::transform(arguments, std::back_inserter(words), [](std::string& word) { return word.data(); });
    words.push_back(nullptr);
    execv(words.front(), words.data());
    throw Error(arguments.front(), "cannot be started (" + std::generic_category().message(errno) + ")",
                "Build or install Arcscope again");
}

void becomeHelperProcess()
{
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const rlimit none{};
    setrlimit(RLIMIT_CORE, &none);
}

} // namespace arcscope
