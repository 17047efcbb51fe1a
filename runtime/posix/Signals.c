#include "runtime/posix/Runtime.h"

#include <signal.h>

// Our handler stands in for the default action of each signal that ends the process. Instrumented code sets and asks
// for handlers through us, and so sees the default where we stand.

#define SNAPSHOT_SIGNAL (SIGRTMAX - 1)

static bool isOurs(int number)
{
    static const int fatal[] = {SIGHUP, SIGINT,  SIGQUIT, SIGILL,  SIGTRAP, SIGABRT, SIGBUS,  SIGFPE,
                                SIGSYS, SIGSEGV, SIGPIPE, SIGALRM, SIGTERM, SIGXCPU, SIGUSR1, SIGUSR2};
    for (size_t i = 0; i < sizeof fatal / sizeof *fatal; ++i) {
        if (fatal[i] == number)
            return true;
    }
    return number == SNAPSHOT_SIGNAL;
}

static void onSignal(int number)
{
    // A library's handler may call the one that it found, where it would not have called the default.
    struct sigaction current;
    if (sigaction(number, NULL, &current) != 0 || current.sa_handler != onSignal)
        return;
    if (number == SNAPSHOT_SIGNAL) {
        __arcscope_save(ArcscopeRunning, 0);
        return;
    }
    __arcscope_save(ArcscopeKilled, number);
    signal(number, SIG_DFL);
    raise(number);
}

static void standIn(int number)
{
    struct sigaction action;
    if (!isOurs(number) || sigaction(number, NULL, &action) != 0 || action.sa_handler != SIG_DFL)
        return;
    action = (struct sigaction){.sa_handler = onSignal, .sa_flags = SA_ONSTACK | SA_RESTART};
    sigfillset(&action.sa_mask);
    sigaction(number, &action, NULL);
}

void __arcscope_watch_signals(void)
{
    for (int number = 1; number <= SIGRTMAX; ++number)
        standIn(number);
}

/// `set` is the variant of `signal` that the program called.
EXPORTED sighandler_t __arcscope_signal(int number, sighandler_t handler, sighandler_t (*set)(int, sighandler_t))
{
    const sighandler_t old = set(number, handler);
    if (old != SIG_ERR && handler == SIG_DFL)
        standIn(number);
    return old == onSignal ? SIG_DFL : old;
}

EXPORTED int __arcscope_sigaction(int number, const struct sigaction* action, struct sigaction* old,
                                  int (*set)(int, const struct sigaction*, struct sigaction*))
{
    const int result = set(number, action, old);
    if (result == 0 && action)
        standIn(number);
    if (result == 0 && old && old->sa_handler == onSignal)
        *old = (struct sigaction){.sa_handler = SIG_DFL};
    return result;
}
