#include "core/support/Forks.h"

#include "core/support/Error.h"
#include "core/support/Helper.h"
#include "core/support/MemoryFile.h"
#include "core/support/Parallel.h"
#include "core/support/Process.h"

#include <algorithm>
#include <csignal>

#include <sys/wait.h>
#include <unistd.h>

namespace arcscope {
namespace {

pid_t startCopy(const std::function<void()>& work)
{
    const pid_t parent = getpid();
    const pid_t child = fork();
    if (child < 0)
        throw Error("no further process could be started: " + std::generic_category().message(errno));
    if (child == 0) {
        becomeHelperProcess();
        endWith([&] {
            if (getppid() == parent)
                work();
        });
    }
    return child;
}

pid_t awaitAnyCopy()
{
    int status = 0;
    const pid_t child = wait(&status);
    if (WIFSIGNALED(status))
        std::raise(WTERMSIG(status));
    if (child < 0 || status != 0)
        std::_Exit(EXIT_FAILURE);
    return child;
}

} // namespace

void forkFor(std::size_t count, const std::function<std::string(std::size_t)>& work,
             const std::function<void(std::size_t, std::string_view)>& take)
{
    std::vector<MemoryFile> results(count);
    std::vector<pid_t> copies;
    std::vector<pid_t> running;
    for (std::size_t index = 0; index < count; ++index) {
        if (running.size() == coreCount())
            std::erase(running, awaitAnyCopy());
        copies.push_back(startCopy([&] { results[index].append(work(index)); }));
        running.push_back(copies.back());
    }
    for (std::size_t index = 0; index < count; ++index) {
        while (std::ranges::count(running, copies[index]) > 0)
            std::erase(running, awaitAnyCopy());
        take(index, results[index].bytes());
    }
}

} // namespace arcscope
