#include "app/cli/Interrupt.h"

#include <atomic>
#include <csignal>
#include <cstdlib>
#include <thread>

namespace arcscope::cli {
namespace {

constexpr timespec patience{.tv_sec = 2};

std::atomic<int> received = SIGINT;

/// As under `nohup`.
bool isIgnored(int signal)
{
    struct sigaction action{};
    sigaction(signal, nullptr, &action);
    return action.sa_handler == SIG_IGN;
}

} // namespace

std::stop_token stopOnInterrupt()
{
    sigset_t watched;
    sigemptyset(&watched);
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        if (!isIgnored(signal))
            sigaddset(&watched, signal);
    }
    sigset_t blocked = watched;
    sigaddset(&blocked, SIGPIPE);
    sigaddset(&blocked, SIGXFSZ);
    pthread_sigmask(SIG_BLOCK, &blocked, nullptr);

    // A thread and not a handler, since a stop request runs callbacks.
    const std::stop_source source;
    std::thread([watched, source] {
        int signal = 0;
        sigwait(&watched, &signal);
        received = signal;
        source.request_stop();
        sigtimedwait(&watched, nullptr, &patience);
        endAsInterrupted();
    }).detach();
    return source.get_token();
}

void endAsInterrupted()
{
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, received);
    pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
    std::raise(received); // writeFile's handler removes a half-written file first
    std::_Exit(128 + received);
}

} // namespace arcscope::cli
