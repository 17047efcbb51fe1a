#pragma once

#include "runtime/Format.h"

#include <stdatomic.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

// Each thread counts in memory of its own, which is never freed and is added up when the profile is written.
// Instrumented code may call in from a signal handler, so lists only grow, by compare-and-swap, and nothing here
// uses malloc or stdio. Every way in keeps errno.

#define EXPORTED __attribute__((visibility("default")))

/// For the rare calls from hot code, which then need not save its registers.
#if defined(__x86_64__) || defined(__aarch64__)
#define RARE __attribute__((preserve_most))
#else
#define RARE
#endif

#define PUSH(list, item, link)                                                                                         \
    do {                                                                                                               \
        (item)->link = atomic_load(list);                                                                              \
    } while (!atomic_compare_exchange_strong(list, &(item)->link, item))

/// Memory.c: zeroed, and kept for good. Null when there is none.
void* __arcscope_allocate(size_t size);
extern atomic_bool __arcscope_starved;

/// One thread's counts for one module.
struct Area {
    struct Area* next;  ///< of the same module
    uint64_t* baseline; ///< the counters at the last reset
    uint64_t counters[];
};

/// Modules.c: what outlasts the unloading of a module.
struct Module {
    struct Module* next;
    struct Module* nextInBucket;
    struct ArcscopeModule description;
    const char* binary; ///< null in the executable
    _Atomic(struct Area*) areas;
    _Atomic(struct ArcscopeTarget*) callers; ///< the targets that lie in it
    atomic_uint copies;                      ///< how many times it is loaded now
};

enum { MaxModules = 1 << 16 };

extern _Atomic(struct Module*) __arcscope_modules;
struct Module* __arcscope_find_module(uint64_t stamp);
struct Module* __arcscope_enter_module(struct ArcscopeModule* description);

/// Targets.c: one function that one thread entered from one site.
struct ArcscopeTarget {
    struct ArcscopeWay own; ///< used where the site's way is taken
    _Atomic(struct ArcscopeTarget*) below[4];
    struct ArcscopeTarget* next;
    struct ArcscopeTarget* nextCaller;
    struct ArcscopeWay* way; ///< the site's, if this target holds it
    const void* address;
    uint64_t baseline;
    uint64_t callerStamp;
    uint64_t site;
    struct ArcscopePrefix callee; ///< all 0 for a function that is not instrumented
};

extern _Atomic(struct ArcscopeTarget*) __arcscope_targets;
uint64_t __arcscope_calls_of(const struct ArcscopeTarget* target);
/// Another library may now come to lie at the same addresses.
void __arcscope_retire_targets(struct Module* module);

/// Threads.c
void __arcscope_keep_thread_after_fork(void);

/// Output.c: a file of words, which appears whole or not at all. One thread uses it at a time.
void __arcscope_begin_file(const char* path);
void __arcscope_put(uint64_t word);
void __arcscope_put_text(const char* text);
/// Starts a record, and ends the one before it.
void __arcscope_put_record(enum ArcscopeRecord kind);
/// Returns 0 or an error number.
int __arcscope_finish_file(void);

/// Text in a buffer that is large enough for a path, or else cut short.
struct Text {
    char bytes[4200];
    size_t length;
};

void __arcscope_append(struct Text* text, const char* part);
void __arcscope_append_number(struct Text* text, uint64_t number);

/// Profile.c
void __arcscope_put_profile(const char* program, enum ArcscopeEnding ending, int signal);
void __arcscope_reset_counts(void);

/// Trace.c
void __arcscope_put_trace(void);
void __arcscope_reset_trace(void);

/// Process.c
void __arcscope_start(void);
/// Writes the usual file, and reports a failure on standard error.
void __arcscope_save(enum ArcscopeEnding ending, int signal);

/// Signals.c
void __arcscope_watch_signals(void);
