#include "runtime/posix/Runtime.h"

#include <errno.h>
#include <string.h>
#include <unistd.h>

// The targets of a site form a trie on the hash of their addresses. It has no limit, and never moves.

enum { SmallestPage = 4096 };

_Atomic(struct ArcscopeTarget*) __arcscope_targets;

/// No function lies there.
static const uintptr_t retired = UINTPTR_MAX;

/// One instruction, so a signal cannot come between its reading and its writing.
static void increase(uint64_t* count)
{
#ifdef __x86_64__
    __asm__("incq %0" : "+m"(*count));
#else
    __atomic_fetch_add(count, 1, __ATOMIC_RELAXED);
#endif
}

static struct ArcscopePrefix prefixOf(const char* function)
{
    // -fsanitize=function puts eight bytes of its own in between.
    enum { SanitiserMark = 0xC105CAFE, SanitiserBytes = 8 };
    struct ArcscopePrefix prefix = {0};
    const size_t reach = sizeof prefix + SanitiserBytes;
    const uintptr_t address = (uintptr_t)function;
    // The kernel tells whether the page before can be read.
    if (address < SmallestPage ||
        (address % SmallestPage < reach && access(function - reach, F_OK) != 0 && errno == EFAULT))
        return prefix;
    memcpy(&prefix, function - sizeof prefix, sizeof prefix);
    if (prefix.function == SanitiserMark)
        memcpy(&prefix, function - reach, sizeof prefix);
    return prefix.mark == ArcscopePrefixMark ? prefix : (struct ArcscopePrefix){0};
}

static __attribute__((noinline)) RARE void addTarget(_Atomic(struct ArcscopeTarget*)* place,
                                                     const struct ArcscopeModule* caller, struct ArcscopeSite* site,
                                                     uint64_t number, const void* address)
{
    const int error = errno;
    struct ArcscopeTarget* target = __arcscope_allocate(sizeof *target);
    if (target) {
        *target = (struct ArcscopeTarget){.own = {(uintptr_t)address, 1},
                                          .address = address,
                                          .callerStamp = caller->stamp,
                                          .site = number,
                                          .callee = prefixOf(address)};
        struct ArcscopeWay* way = &site->ways[((uintptr_t)address >> ArcscopeWayShift) % ArcscopeWays];
        uintptr_t vacant = 0;
        if (__atomic_compare_exchange_n(&way->target, &vacant, (uintptr_t)address, false, __ATOMIC_RELAXED,
                                        __ATOMIC_RELAXED))
            target->way = way;
        // If a signal handler took the place first, this record stays outside the trie and still counts.
        struct ArcscopeTarget* empty = NULL;
        atomic_compare_exchange_strong(place, &empty, target);
        PUSH(&__arcscope_targets, target, next);
        struct Module* callee = __arcscope_find_module(target->callee.stamp);
        if (callee)
            PUSH(&callee->callers, target, nextCaller);
    }
    errno = error;
}

/// Counts a dispatched call whose target is not in its way.
EXPORTED RARE void __arcscope_dispatch(const struct ArcscopeModule* caller, struct ArcscopeSite* site, uint64_t number,
                                       const void* address)
{
    _Atomic(struct ArcscopeTarget*)* place = (_Atomic(struct ArcscopeTarget*)*)&site->targets;
    uint64_t hash = (uintptr_t)address * 0x9E3779B97F4A7C15U;
    for (struct ArcscopeTarget* target; (target = *place); place = &target->below[hash >> 62], hash <<= 2) {
        if (target->own.target == (uintptr_t)address) {
            increase(&target->own.count);
            return;
        }
    }
    addTarget(place, caller, site, number, address);
}

uint64_t __arcscope_calls_of(const struct ArcscopeTarget* target)
{
    return __atomic_load_n(&target->own.count, __ATOMIC_RELAXED) +
           (target->way ? __atomic_load_n(&target->way->count, __ATOMIC_RELAXED) : 0);
}

void __arcscope_retire_targets(struct Module* module)
{
    for (struct ArcscopeTarget* target = atomic_exchange(&module->callers, NULL); target; target = target->nextCaller) {
        __atomic_store_n(&target->own.target, retired, __ATOMIC_RELAXED);
        if (target->way)
            __atomic_store_n(&target->way->target, retired, __ATOMIC_RELAXED);
    }
}
