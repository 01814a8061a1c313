/* Starts a kernel of the knowledge base, whose argument block lies at sp. */
#include "bh_start.inc"

begin_image bh_start_kernel
    mv a0, sp
    call bh_kernel
    tail _exit
