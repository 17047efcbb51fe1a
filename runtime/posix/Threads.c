#include "runtime/posix/Runtime.h"

#include <errno.h>
#include <signal.h>
#include <sys/mman.h>
#include <unistd.h>

enum { SignalStackSize = 1 << 18, Attempts = 8 };

/// When its thread has ended, the next new one takes it over and adds to its counts.
struct Thread {
    struct Thread* next;
    _Atomic(pid_t) owner;
    uint64_t* areas[MaxModules];
    char signalStack[SignalStackSize]; ///< so that a stack overflow leaves a profile
};

static uint64_t* noAreas[MaxModules];
static _Atomic(struct Thread*) threads;
static _Atomic(struct Thread*) cursor;
static _Thread_local struct Thread* self;

EXPORTED _Thread_local uint64_t** __arcscope_areas = noAreas;

/// The kernel is asked who has ended: a destructor of ours could not be sure to run after the program's own.
static struct Thread* takeOver(pid_t id)
{
    const pid_t process = getpid();
    struct Thread* thread = cursor;
    for (int attempt = 0; attempt < Attempts && threads; ++attempt) {
        thread = thread && thread->next ? thread->next : threads;
        cursor = thread;
        pid_t owner = thread->owner;
        if (tgkill(process, owner, 0) != 0 && errno == ESRCH &&
            atomic_compare_exchange_strong(&thread->owner, &owner, id))
            return thread;
    }
    return NULL;
}

static struct Thread* ownThread(void)
{
    if (self)
        return self;
    const pid_t id = gettid();
    struct Thread* thread = takeOver(id);
    if (!thread) {
        thread = __arcscope_allocate(sizeof *thread);
        if (!thread)
            return NULL;
        thread->owner = id;
        PUSH(&threads, thread, next);
    }
    stack_t stack;
    if (sigaltstack(NULL, &stack) == 0 && (stack.ss_flags & SS_DISABLE))
        sigaltstack(&(stack_t){.ss_sp = thread->signalStack, .ss_size = SignalStackSize}, NULL);
    __arcscope_areas = thread->areas;
    return self = thread;
}

static uint64_t* newArea(struct Module* module)
{
    const size_t counters = module->description.counters * sizeof(uint64_t);
    const size_t sites = module->description.sites * sizeof(struct ArcscopeSite);
    struct Area* area = __arcscope_allocate(sizeof *area + counters + sites + counters);
    if (!area)
        return NULL;
    area->baseline = (uint64_t*)((char*)area->counters + counters + sites);
    PUSH(&module->areas, area, next);
    return area->counters;
}

/// With no memory left, threads share an area, or all count into a place that nobody reads.
static uint64_t* lastResort(struct Module* module)
{
    static uint64_t nowhere[1 << 20];
    struct Area* shared = module ? module->areas : NULL;
    return shared ? shared->counters : nowhere;
}

/// Gives the calling thread's area for a module.
EXPORTED RARE uint64_t* __arcscope_attach(struct ArcscopeModule* description)
{
    const int error = errno;
    struct Module* module = __arcscope_enter_module(description);
    struct Thread* thread = ownThread();
    uint64_t* area = NULL;
    if (module && thread) {
        uint64_t** known = &thread->areas[module->description.slot];
        area = *known ? *known : (*known = newArea(module));
        atomic_fetch_add(&thread->owner, 0); // publishes the area to the thread that takes over
    }
    errno = error;
    return area ? area : lastResort(module);
}

void __arcscope_keep_thread_after_fork(void)
{
    if (self)
        self->owner = gettid();
}
