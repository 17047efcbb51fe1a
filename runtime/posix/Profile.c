#include "runtime/posix/Runtime.h"

#include <dlfcn.h>
#include <string.h>
#include <unistd.h>

// Other threads may go on counting meanwhile. So a reset notes what the counters hold, and never writes to them.

static uint64_t valueOf(const struct Area* area, size_t counter)
{
    return __atomic_load_n(&area->counters[counter], __ATOMIC_RELAXED);
}

void __arcscope_reset_counts(void)
{
    for (const struct Module* module = __arcscope_modules; module; module = module->next) {
        for (const struct Area* area = module->areas; area; area = area->next) {
            for (size_t counter = 0; counter < module->description.counters; ++counter) {
                if (area->baseline[counter] != valueOf(area, counter))
                    area->baseline[counter] = valueOf(area, counter);
            }
        }
    }
    for (struct ArcscopeTarget* target = __arcscope_targets; target; target = target->next)
        target->baseline = __arcscope_calls_of(target);
    __arcscope_reset_trace();
}

static void putModule(const struct Module* module)
{
    __arcscope_put_record(ArcscopeModuleRecord);
    __arcscope_put(module->description.stamp);
    __arcscope_put_text(module->description.source);
    for (size_t counter = 0; counter < module->description.counters; ++counter) {
        uint64_t sum = 0;
        for (const struct Area* area = module->areas; area; area = area->next)
            sum += valueOf(area, counter) - area->baseline[counter];
        if (sum != 0) {
            __arcscope_put(counter);
            __arcscope_put(sum);
        }
    }
}

/// A function with no prefix is known to the module that took its address.
static struct ArcscopePrefix importAt(const void* address)
{
    for (const struct Module* module = __arcscope_modules; module; module = module->next) {
        const struct ArcscopeModule* description = &module->description;
        for (size_t i = 0; description->imports && i < description->importCount; ++i) {
            if (description->imports[i].address == address)
                return (struct ArcscopePrefix){description->stamp, (uint32_t)description->imports[i].function, 0};
        }
    }
    return (struct ArcscopePrefix){0};
}

static void putTarget(const struct ArcscopeTarget* target)
{
    const uint64_t calls = __arcscope_calls_of(target) - target->baseline;
    if (calls == 0)
        return;
    const struct ArcscopePrefix callee = target->callee.stamp != 0 ? target->callee : importAt(target->address);
    __arcscope_put_record(ArcscopeTargetRecord);
    __arcscope_put(target->callerStamp);
    __arcscope_put(target->site);
    __arcscope_put(calls);
    __arcscope_put(callee.stamp);
    __arcscope_put(callee.function);
    Dl_info symbol;
    if (callee.stamp == 0)
        __arcscope_put_text(dladdr(target->address, &symbol) && symbol.dli_saddr == target->address ? symbol.dli_sname
                                                                                                    : "");
}

void __arcscope_put_profile(const char* program, enum ArcscopeEnding ending, int signal)
{
    uint64_t magic = 0;
    memcpy(&magic, ARCSCOPE_MAGIC, sizeof magic);
    const uint64_t header[] = {magic, ArcscopeVersion, getpid(), ending, signal};
    _Static_assert(sizeof header == sizeof(struct ArcscopeHeader), "each field is written");
    for (size_t i = 0; i < sizeof header / sizeof *header; ++i)
        __arcscope_put(header[i]);

    __arcscope_put_record(ArcscopeBinaryRecord);
    __arcscope_put_text(program);
    const char* binary = NULL;
    for (const struct Module* module = __arcscope_modules; module; module = module->next) {
        if (module->binary && module->binary != binary) {
            __arcscope_put_record(ArcscopeBinaryRecord);
            __arcscope_put_text(binary = module->binary);
        }
        putModule(module);
    }
    for (const struct ArcscopeTarget* target = __arcscope_targets; target; target = target->next)
        putTarget(target);
    __arcscope_put_trace();
    if (__arcscope_starved)
        __arcscope_put_record(ArcscopeLossRecord);
}
