#include "runtime/posix/Runtime.h"

#include <sys/mman.h>

enum { ChunkSize = 1 << 18, CacheLine = 64 };

struct Chunk {
    atomic_size_t used;
};

atomic_bool __arcscope_starved;

/// The first is in the program's image, so that a small program needs no other.
static _Alignas(CacheLine) char firstChunk[ChunkSize];
static _Atomic(struct Chunk*) current = (struct Chunk*)firstChunk;

static void* mapPages(size_t size)
{
    void* pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (pages != MAP_FAILED)
        return pages;
    __arcscope_starved = true;
    return NULL;
}

void* __arcscope_allocate(size_t size)
{
    // No two threads share a line of the cache.
    size = (size + CacheLine - 1) / CacheLine * CacheLine;
    if (size > ChunkSize / 4)
        return mapPages(size);
    for (;;) {
        struct Chunk* chunk = current;
        const size_t start = CacheLine + atomic_fetch_add(&chunk->used, size);
        if (start + size <= ChunkSize)
            return (char*)chunk + start;
        struct Chunk* fresh = mapPages(ChunkSize);
        if (!fresh)
            return NULL;
        if (!atomic_compare_exchange_strong(&current, &chunk, fresh))
            munmap(fresh, ChunkSize);
    }
}
