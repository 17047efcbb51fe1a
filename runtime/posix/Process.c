#include "runtime/posix/Runtime.h"

#include <errno.h>
#include <fcntl.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

// When a process writes its profile, and under which name.

static struct Text program;
static struct Text folder;  ///< where it started
static struct Text pattern; ///< with %p
static struct Text usualPath;
static pid_t process; ///< a child of vfork has another id, and our memory
static atomic_flag busy = ATOMIC_FLAG_INIT;

/// Whether this process ran another instrumented program before `exec`, and wrote that file.
static bool isOurPast(const char* path)
{
    struct ArcscopeHeader header = {0};
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK);
    if (descriptor < 0)
        return false;
    const bool whole = pread(descriptor, &header, sizeof header, 0) == sizeof header;
    close(descriptor);
    return whole && header.process == (uint64_t)process && header.ending == ArcscopeReplaced;
}

/// Where another process may have the same name, a number goes before the extension.
static void nameProfile(bool isChild)
{
    process = getpid();
    const char* extension = strrchr(pattern.bytes, '.');
    if (!extension || strchr(extension, '/'))
        extension = pattern.bytes + pattern.length;
    const bool shared = isChild && !strstr(pattern.bytes, "%p") && strncmp(pattern.bytes, "/dev/", 5) != 0;
    uint64_t number = shared ? process : 0;
    do {
        usualPath.length = 0;
        __arcscope_append(&usualPath, pattern.bytes[0] == '/' ? "" : folder.bytes);
        for (const char* at = pattern.bytes; at <= pattern.bytes + pattern.length; ++at) {
            if (at == extension && number > 0) {
                __arcscope_append(&usualPath, ".");
                __arcscope_append_number(&usualPath, number);
            }
            if (at[0] == '%' && at[1] == 'p') {
                __arcscope_append_number(&usualPath, process);
                ++at;
            } else {
                __arcscope_append(&usualPath, (char[]){*at, '\0'});
            }
        }
        ++number;
    } while (usualPath.length + 1 < sizeof usualPath.bytes && isOurPast(usualPath.bytes));
}

/// The parent's profile holds what happened before.
static void afterFork(void)
{
    const int error = errno;
    atomic_flag_clear(&busy);
    __arcscope_keep_thread_after_fork();
    __arcscope_reset_counts();
    nameProfile(true);
    errno = error;
}

void __arcscope_start(void)
{
    static atomic_flag started = ATOMIC_FLAG_INIT;
    if (atomic_flag_test_and_set(&started))
        return;
    const ssize_t length = readlink("/proc/self/exe", program.bytes, sizeof program.bytes - 1);
    program.length = length > 0 ? length : 0;
    if (getcwd(folder.bytes, sizeof folder.bytes)) {
        folder.length = strlen(folder.bytes);
        __arcscope_append(&folder, "/");
    }
    const char* chosen = secure_getenv("ARCSCOPE_PROFILE");
    if (chosen && *chosen) {
        __arcscope_append(&pattern, chosen);
    } else {
        __arcscope_append(&pattern, program_invocation_short_name);
        __arcscope_append(&pattern, ".%p.arcs");
    }
    nameProfile(false);
    pthread_atfork(NULL, NULL, afterFork);
    __arcscope_watch_signals();
}

struct Lock {
    sigset_t signals;
    int cancellation;
};

/// No handler can run on the thread that holds it, so none waits for itself.
static struct Lock lock(void)
{
    struct Lock before;
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &before.signals);
    pthread_setcancelstate(PTHREAD_CANCEL_DISABLE, &before.cancellation);
    while (atomic_flag_test_and_set(&busy))
        sched_yield();
    return before;
}

static void unlock(const struct Lock* before)
{
    atomic_flag_clear(&busy);
    pthread_setcancelstate(before->cancellation, NULL);
    pthread_sigmask(SIG_SETMASK, &before->signals, NULL);
}

/// A write that fails in these ways also raises a signal, which would end the program.
static int forgive(int error)
{
    if (error == EFBIG || error == EPIPE) {
        sigset_t raised;
        sigemptyset(&raised);
        sigaddset(&raised, error == EFBIG ? SIGXFSZ : SIGPIPE);
        sigtimedwait(&raised, NULL, &(struct timespec){0});
    }
    return error;
}

static int writeProfile(const char* path, enum ArcscopeEnding ending, int signal)
{
    __arcscope_begin_file(path);
    __arcscope_put_profile(program.bytes, ending, signal);
    return forgive(__arcscope_finish_file());
}

static void complain(int error)
{
    static struct Text message;
    message.length = 0;
    const char* parts[] = {"arcscope: ", usualPath.bytes, ": the profile cannot be written (", strerrordesc_np(error),
                           "). Set ARCSCOPE_PROFILE to a place that is writable and has room.\n"};
    for (size_t i = 0; i < sizeof parts / sizeof *parts; ++i)
        __arcscope_append(&message, parts[i] ? parts[i] : "");
    if (write(STDERR_FILENO, message.bytes, message.length) < 0)
        forgive(errno);
}

void __arcscope_save(enum ArcscopeEnding ending, int signal)
{
    if (getpid() != process)
        return;
    const int before = errno;
    const struct Lock held = lock();
    const int error = writeProfile(usualPath.bytes, ending, signal);
    if (error != 0)
        complain(error);
    unlock(&held);
    errno = before;
}

/// Instrumented code calls these before `_exit` and `exec`, which run no destructor.
EXPORTED void __arcscope_before_exit(void)
{
    __arcscope_save(ArcscopeExited, 0);
}

EXPORTED void __arcscope_before_exec(void)
{
    __arcscope_save(ArcscopeReplaced, 0);
}

EXPORTED int arcscope_write(const char* path)
{
    const int before = errno;
    const struct Lock held = lock();
    const int error = writeProfile(path ? path : usualPath.bytes, ArcscopeRunning, 0);
    unlock(&held);
    errno = error != 0 ? error : before;
    return error != 0 ? -1 : 0;
}

EXPORTED void arcscope_reset(void)
{
    const struct Lock held = lock();
    __arcscope_reset_counts();
    unlock(&held);
}
