#include "runtime/posix/Runtime.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

// All threads write into one ring of words. Each takes its place in it by one atomic addition.

enum { DefaultKilobytes = 4096, MaxKilobytes = 1 << 22, MaxFrames = 1 << 16 };
enum { EntryWords = sizeof(struct ArcscopeTraceEntry) / sizeof(uint64_t) };

struct Ring {
    uint64_t size;
    _Atomic(uint64_t) words[];
};

/// The traced functions that a thread is in.
struct Frames {
    uint32_t thread;
    uint32_t depth;
    uintptr_t* addresses;
};

static _Atomic(struct Ring*) ring;
static _Atomic(uint64_t) end;
static _Atomic(uint64_t) start;
static _Atomic(uint64_t) entries;
static atomic_uint threadsSeen;
static _Thread_local struct Frames frames;

static void prepare(void)
{
    const int error = errno;
    frames.thread = ++threadsSeen;
    frames.addresses = __arcscope_allocate(MaxFrames * sizeof *frames.addresses);
    if (!ring) {
        const char* chosen = getenv("ARCSCOPE_TRACE_KB");
        const uint64_t kilobytes = chosen ? strtoull(chosen, NULL, 10) : 0;
        const uint64_t bytes = (kilobytes > 0 && kilobytes <= MaxKilobytes ? kilobytes : DefaultKilobytes) << 10;
        struct Ring* fresh = __arcscope_allocate(sizeof *fresh + bytes);
        struct Ring* none = NULL;
        if (fresh) {
            fresh->size = bytes / sizeof(uint64_t);
            atomic_compare_exchange_strong(&ring, &none, fresh);
        }
    }
    errno = error;
}

/// Returns the depth of the call. Frames that lie at or below the new one were left by an exception or a longjmp.
EXPORTED uint32_t __arcscope_trace_enter(const void* frame)
{
    if (frames.thread == 0)
        prepare();
    if (frames.addresses) {
        while (frames.depth > 0 && frames.depth <= MaxFrames && frames.addresses[frames.depth - 1] <= (uintptr_t)frame)
            --frames.depth;
        if (frames.depth < MaxFrames)
            frames.addresses[frames.depth] = (uintptr_t)frame;
    }
    return frames.depth++;
}

EXPORTED void __arcscope_trace_leave(uint32_t depth)
{
    frames.depth = depth;
}

EXPORTED void __arcscope_trace(const struct ArcscopeModule* module, uint32_t point, uint32_t depth,
                               const uint64_t* values, uint32_t count)
{
    struct Ring* buffer = ring;
    ++entries;
    if (!buffer || EntryWords + count > buffer->size)
        return;
    const uint64_t position = atomic_fetch_add(&end, EntryWords + count);
    const struct ArcscopeTraceEntry entry = {
        arcscopeTraceMark(position), module->stamp, point, count, frames.thread, depth};
    uint64_t head[EntryWords];
    memcpy(head, &entry, sizeof entry);
    for (uint64_t i = EntryWords + count; i-- > 0;)
        atomic_store_explicit(&buffer->words[(position + i) % buffer->size],
                              i < EntryWords ? head[i] : values[i - EntryWords], memory_order_release);
}

void __arcscope_put_trace(void)
{
    struct Ring* buffer = ring;
    if (!buffer)
        return;
    const uint64_t last = end;
    const uint64_t first = last - start > buffer->size ? last - buffer->size : start;
    __arcscope_put_record(ArcscopeTraceRecord);
    __arcscope_put(entries);
    __arcscope_put(first);
    for (uint64_t position = first; position < last; ++position) {
        const uint64_t word = buffer->words[position % buffer->size];
        // Other threads may have written over it by now, and then no mark must pass for its own.
        __arcscope_put(end - position > buffer->size ? 0 : word);
    }
}

void __arcscope_reset_trace(void)
{
    start = atomic_load(&end);
    entries = 0;
}
