/* Layer 3 lives in a CP's firmware memory. The build defines its base and size from bh_spec.h. */
#include "bh_spec.h"

ENTRY(_start)
MEMORY { firmware (rwx) : ORIGIN = BH_FIRMWARE_BASE, LENGTH = BH_FIRMWARE_BYTES }
PHDRS { code PT_LOAD FLAGS(5); data PT_LOAD FLAGS(6); }

SECTIONS
{
    .text : { KEEP(*(.text.start)) *(.text .text.*) *(.rodata .rodata.* .srodata .srodata.*) } > firmware :code
    .data : { *(.data .data.* .sdata .sdata.*) } > firmware :data
    /* Zeroed by whoever loads the firmware. */
    .bss : { *(.sbss .sbss.* .bss .bss.* COMMON) } > firmware :data
    __stack_top = ORIGIN(firmware) + LENGTH(firmware);
}
