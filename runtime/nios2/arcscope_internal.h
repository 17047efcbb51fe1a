#ifndef ARCSCOPE_INTERNAL_H
#define ARCSCOPE_INTERNAL_H

#include "arcscope.h"

/* A BSP compiles these files with -pg like all its others. */
#define UNCOUNTED __attribute__((no_instrument_function))

static inline UNCOUNTED uint32_t arcscope_lock(void)
{
    uint32_t status;
    __asm__ volatile("rdctl %0, status\n\twrctl status, zero" : "=r"(status) : : "memory");
    return status;
}

static inline UNCOUNTED void arcscope_unlock(uint32_t status)
{
    __asm__ volatile("wrctl status, %0" : : "r"(status) : "memory");
}

/* While it is not 0, no arc moves to another place. */
extern volatile uint32_t arcscope_readers;

#endif
