/* One image for a core's local memory. The code comes first, in a segment of its own, because SIMD
 * lanes are sent only what follows it. The loader zero-fills, and sets sp. */
OUTPUT_ARCH(riscv)
ENTRY(_start)
EXTERN(_exit) /* Brings in the runtime's sbrk before the C library can offer its own. */
GROUP(-lbh_runtime -lc -lm -lgcc)

PHDRS {
    code PT_LOAD FLAGS(5);
    data PT_LOAD FLAGS(6);
    tls PT_TLS;
}

SECTIONS {
    . = 0x80000000;
    .text : { *(.text.start) *(.text .text.*) } :code

    /* Never empty, so that the segment exists. */
    .rodata : ALIGN(16) {
        LONG(0)
        *(.rodata .rodata.*)
        . = ALIGN(4);
        __preinit_array_start = .;
        KEEP(*(.preinit_array))
        __preinit_array_end = .;
        __init_array_start = .;
        KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*) .init_array))
        __init_array_end = .;
        __fini_array_start = .;
        KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array.*) .fini_array))
        __fini_array_end = .;
    } :data
    .data : {
        *(.data .data.*)
        __global_pointer$ = . + 0x800;
        *(.srodata .srodata.* .sdata .sdata.*)
    } :data

    /* A core has one thread, so the C library's thread-local variables are used where they lie. */
    .tdata : ALIGN(16) { *(.tdata .tdata.*) } :data :tls
    .tbss : { *(.tbss .tbss.* .tcommon) } :data :tls
    __tls_base = SIZEOF(.tdata) ? ADDR(.tdata) : ADDR(.tbss);
    .bss (ADDR(.tbss) + SIZEOF(.tbss) + 15) & ~15 : {
        *(.sbss .sbss.* .scommon .bss .bss.* COMMON)
        . = ALIGN(8);
    } :data
    __heap_start = .;

    /DISCARD/ : { *(.eh_frame .eh_frame_hdr) }
}
