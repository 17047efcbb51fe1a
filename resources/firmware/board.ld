/* The kernel's window on the board's RAM. Exceptions arrive 0x120 bytes into it. */
ENTRY(_start)


SECTIONS {
    . = 0xC8000120;
    .text : { text_start = .; *(.vector) *(.text .text.*) text_end = .; }
    .rodata : { *(.rodata .rodata.* .eh_frame) }
    .data ALIGN(4096) : { *(.data .data.*) _gp = . + 0x4000; *(.sdata .sdata.*) }
    .bss : { *(.sbss .sbss.* .bss .bss.* COMMON) . = ALIGN(16) + 8192; stack_top = .; }
}
