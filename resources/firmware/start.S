    .set noat
    .section .vector, "ax"

/* Saves what a call may change. Interrupts nest once on_interrupt has enabled them again. */
    .globl exception
    .type exception, @function
exception:
    addi sp, sp, -72
    .irp number, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    stw r\number, \number * 4(sp)
    .endr
    rdctl r2, estatus
    stw r2, 0(sp)
    stw ea, 64(sp)
    stw ra, 68(sp)
    call on_interrupt
    ldw r2, 0(sp)
    wrctl estatus, r2
    ldw ea, 64(sp)
    addi ea, ea, -4
    ldw ra, 68(sp)
    .irp number, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15
    ldw r\number, \number * 4(sp)
    .endr
    addi sp, sp, 72
    eret
    .size exception, . - exception

    .text
    .globl _start
    .type _start, @function
_start:
    movia sp, stack_top
    movia gp, _gp
    call main
1:  br 1b
    .size _start, . - _start
