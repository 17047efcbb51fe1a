// Linked into the programs that hold a graph or a module. Both are millions of small objects, for which mimalloc on
// large pages saves about a fifth of the time.

#include <mimalloc.h>

#include <new>

[[gnu::constructor]] static void preferLargePages()
{
    mi_option_enable(mi_option_large_os_pages);
}

// Debian builds mimalloc as C, whose own `new` aborts where it should throw.
void* operator new(std::size_t size)
{
    if (void* memory = mi_malloc(size))
        return memory;
    throw std::bad_alloc();
}

void* operator new[](std::size_t size)
{
    return operator new(size);
}

void operator delete(void* memory) noexcept
{
    mi_free(memory);
}

void operator delete[](void* memory) noexcept
{
    mi_free(memory);
}
