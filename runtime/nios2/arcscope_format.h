#ifndef ARCSCOPE_FORMAT_H
#define ARCSCOPE_FORMAT_H

/* What the Nios II runtime and Arcscope agree on, in version 1. All numbers are little-endian. */

#define ARCSCOPE_NIOS2_VERSION 1

/* In memory: a head, `arcs` arcs, and `bins` counts of 16 bits. The two words read "ARCSnios". */
#define ARCSCOPE_MARK_0 0x53435241
#define ARCSCOPE_MARK_1 0x736F696E
#define ARCSCOPE_HEAD_BYTES 48

/* In gmon.out: the three spare words of the header are ARCSCOPE_MARK_0, the lost calls and the lost samples. An arc's
   caller is the address of the call. A count above 32 bits takes several arcs. */

/* As text: lines of this prefix, a line number of 4 hex digits, ':', bytes of gmon.out in hex, ':', and the CRC-32 of
   what lies between the prefix and the last colon. A line with no bytes is the last. */
#define ARCSCOPE_LINE_PREFIX "@arcscope1:"

#ifndef __ASSEMBLER__

#include <stdint.h>

struct arcscope_head {
    uint32_t mark[2];
    uint32_t version;
    uint32_t arcs;
    uint32_t lost_calls; /* for which the table had no room */
    uint32_t bins;
    uint32_t low_pc;
    uint32_t bin_shift; /* a bin covers 1 << bin_shift bytes */
    uint32_t samples_per_second;
    uint32_t lost_samples; /* for which a bin had no room */
    uint32_t spare[2];
};

struct arcscope_arc {
    uint32_t from; /* where the call returns to */
    uint32_t self; /* 8 bytes into the callee; 0 in a free place */
    uint32_t count_low;
    uint32_t count_high;
};

#endif
#endif
