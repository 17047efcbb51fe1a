#include "runtime/posix/Runtime.h"

#include <errno.h>
#include <link.h>
#include <string.h>
#include <unistd.h>

enum { Buckets = 1024 };

_Atomic(struct Module*) __arcscope_modules;

static _Atomic(struct Module*) buckets[Buckets];
static atomic_uint slotsTaken;
static atomic_uint loaded;

static void* copyOf(const void* bytes, size_t size)
{
    void* copy = size > 0 ? __arcscope_allocate(size) : NULL;
    return copy ? memcpy(copy, bytes, size) : NULL;
}

struct Module* __arcscope_find_module(uint64_t stamp)
{
    struct Module* module = buckets[stamp % Buckets];
    while (module && module->description.stamp != stamp)
        module = module->nextInBucket;
    return module;
}

/// A module that is loaded again goes on counting where it stopped.
struct Module* __arcscope_enter_module(struct ArcscopeModule* description)
{
    struct Module* module = __arcscope_find_module(description->stamp);
    if (!module) {
        const unsigned slot = ++slotsTaken;
        module = slot < MaxModules ? __arcscope_allocate(sizeof *module) : NULL;
        if (!module) {
            __arcscope_starved = true;
            return NULL;
        }
        module->description = *description;
        module->description.slot = slot;
        module->description.source = copyOf(description->source, strlen(description->source) + 1);
        module->description.imports = __arcscope_allocate(description->importCount * sizeof *description->imports);
        PUSH(&buckets[description->stamp % Buckets], module, nextInBucket);
        PUSH(&__arcscope_modules, module, next);
    }
    __atomic_store_n(&description->slot, module->description.slot, __ATOMIC_RELAXED);
    return module;
}

struct Search {
    uintptr_t address;
    const char* name;
};

static int findHolder(struct dl_phdr_info* binary, size_t size, void* data)
{
    (void)size;
    struct Search* search = data;
    for (size_t i = 0; i < binary->dlpi_phnum; ++i) {
        const ElfW(Phdr)* segment = &binary->dlpi_phdr[i];
        if (segment->p_type == PT_LOAD && search->address - binary->dlpi_addr - segment->p_vaddr < segment->p_memsz)
            search->name = binary->dlpi_name;
    }
    return search->name != NULL;
}

/// The loader runs one constructor at a time.
static const char* binaryOf(const struct ArcscopeModule* description)
{
    static const char* latest = "";
    static struct Text path;
    struct Search search = {(uintptr_t)description, NULL};
    dl_iterate_phdr(findHolder, &search);
    if (!search.name || !*search.name)
        return NULL;
    path.length = 0;
    if (*search.name != '/' && getcwd(path.bytes, sizeof path.bytes)) {
        path.length = strlen(path.bytes);
        __arcscope_append(&path, "/");
    }
    __arcscope_append(&path, search.name);
    if (!latest || strcmp(latest, path.bytes) != 0)
        latest = copyOf(path.bytes, path.length + 1);
    return latest;
}

/// The first constructor of each module.
EXPORTED void __arcscope_load(struct ArcscopeModule* description)
{
    const int error = errno;
    __arcscope_start();
    ++loaded;
    struct Module* module = __arcscope_enter_module(description);
    if (module && module->copies++ == 0) {
        module->binary = binaryOf(description);
        if (module->description.imports && description->importCount > 0)
            memcpy((void*)module->description.imports, description->imports,
                   description->importCount * sizeof *description->imports);
    }
    errno = error;
}

/// The last destructor of each module. After the last module's, no instrumented code is left to run.
EXPORTED void __arcscope_unload(struct ArcscopeModule* description)
{
    struct Module* module = __arcscope_find_module(description->stamp);
    if (module && --module->copies == 0 && module->binary)
        __arcscope_retire_targets(module);
    if (--loaded == 0)
        __arcscope_save(ArcscopeExited, 0);
}
