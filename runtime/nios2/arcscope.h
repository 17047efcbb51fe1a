#ifndef ARCSCOPE_H
#define ARCSCOPE_H

/* Counts the calls of Nios II firmware that is compiled with -pg. It uses neither the heap nor libc. */

#include "arcscope_format.h"

/* Places for pairs of call site and callee, of 16 bytes each. A power of two; keep half of them free. */
#ifndef ARCSCOPE_ARCS
#define ARCSCOPE_ARCS 1024
#endif

/* Bins for samples, of 2 bytes each. */
#ifndef ARCSCOPE_BINS
#define ARCSCOPE_BINS 0
#endif

#if ARCSCOPE_ARCS < 2 || (ARCSCOPE_ARCS & (ARCSCOPE_ARCS - 1)) != 0
#error "ARCSCOPE_ARCS must be a power of two"
#endif

#ifndef __ASSEMBLER__
#ifdef __cplusplus
extern "C" {
#endif

/* For a debugger to dump, by itself or with all the memory around it. */
extern struct arcscope_data {
    struct arcscope_head head;
    struct arcscope_arc arcs[ARCSCOPE_ARCS];
    uint16_t bins[ARCSCOPE_BINS + 2];
} arcscope_data;

typedef void arcscope_put(unsigned char byte, void* context);

/* These may be called at any time, by one thread at a time. Counting goes on meanwhile, and afterwards. */
void arcscope_write_gmon(arcscope_put* put, void* context);
void arcscope_write_text(arcscope_put* put, void* context);

/* Writes gmon.out on the host. Returns 0, or -1. With no debugger or emulator to answer, the processor stops. */
int arcscope_write_semihosted(const char* path);

/* Not 0 once ARCSCOPE_ARCS has proved too small. */
uint32_t arcscope_lost_calls(void);

void arcscope_reset(void);

/* Samples outside this range of code are passed over. It needs ARCSCOPE_BINS. */
void arcscope_start_sampling(const void* low, const void* high, uint32_t samples_per_second);

/* Call it from the timer's interrupt handler, before anything enables interrupts again: it reads `ea`. */
void arcscope_sample(void);

#ifdef __cplusplus
}
#endif
#endif
#endif
