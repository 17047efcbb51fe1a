// Linked into the programs that hold a graph or a module. Both are millions of small objects, for which mimalloc on
// large pages saves about a fifth of the time.

#include <mimalloc.h>

[[gnu::constructor]] static void preferLargePages()
{
    mi_option_enable(mi_option_large_os_pages);
}
