/* Starts a program that has a main function. It gets no arguments. */
#include "bh_start.inc"

begin_image _start
    call __libc_init_array
    li a0, 0
    la a1, no_arguments
    call main
    tail exit

    .section .rodata
    .balign 4
no_arguments:
    .word 0
