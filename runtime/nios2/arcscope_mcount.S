/* GCC's -pg starts each function with `mov r8, ra; call _mcount; mov ra, r8`. So ra lies in the callee, and r8 in its
   caller. r4 to r10 are kept.

   An arc has two homes, as in cuckoo hashing: one by its caller, and one by both ends. So a hit takes 15 instructions,
   or 21 to 23 in the second home, whatever else the table holds. Interrupts are off meanwhile. */

#include "arcscope.h"

#define TABLE (arcscope_data + ARCSCOPE_HEAD_BYTES)

/* Counts the call and returns, if its arc lies in the place that `key` chooses. */
.macro count_in key, elsewhere
    slli r2, \key, 2
#if ARCSCOPE_ARCS <= 4096
    andi r2, r2, (ARCSCOPE_ARCS - 1) * 16
    orhi r2, r2, %hiadj(TABLE)
#else
    movia r3, (ARCSCOPE_ARCS - 1) * 16
    and r2, r2, r3
    movhi r3, %hiadj(TABLE)
    add r2, r2, r3
#endif
    ldw r3, %lo(TABLE + 4)(r2)
    bne r3, ra, \elsewhere
    ldw r3, %lo(TABLE)(r2)
    bne r3, r8, \elsewhere
    ldw r3, %lo(TABLE + 8)(r2)
    addi r3, r3, 1
    stw r3, %lo(TABLE + 8)(r2)
    beq r3, zero, .Lcarry
    wrctl status, r15
    ret
.endm

    .text
    .cfi_sections .debug_frame, .eh_frame
    .balign 4
    .globl _mcount, mcount
    .type _mcount, @function
    .type mcount, @function
_mcount:
mcount:
    .cfi_startproc
    rdctl r15, status
    wrctl status, zero
    count_in r8, .Lsecond
.Lsecond:
    xor r2, r8, ra
    count_in r2, .Lmiss

.Lcarry:
    ldw r3, %lo(TABLE + 12)(r2)
    addi r3, r3, 1
    stw r3, %lo(TABLE + 12)(r2)
    wrctl status, r15
    ret

.Lmiss:
    addi sp, sp, -36
    .cfi_def_cfa_offset 36
    .irp number, 4, 5, 6, 7, 8, 9, 10
    stw r\number, (\number - 4) * 4(sp)
    .cfi_rel_offset \number, (\number - 4) * 4
    .endr
    stw r15, 28(sp)
    stw ra, 32(sp)
    .cfi_rel_offset 31, 32
    mov r4, r8
    mov r5, ra
    call arcscope_count_slowly
    .irp number, 4, 5, 6, 7, 8, 9, 10
    ldw r\number, (\number - 4) * 4(sp)
    .cfi_restore \number
    .endr
    ldw r15, 28(sp)
    ldw ra, 32(sp)
    .cfi_restore 31
    addi sp, sp, 36
    .cfi_def_cfa_offset 0
    wrctl status, r15
    ret
    .cfi_endproc
    .size _mcount, . - _mcount
    .size mcount, . - mcount
