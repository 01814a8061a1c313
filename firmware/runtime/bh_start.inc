/* The first instructions of every image, in assembly. */

.macro begin_image name
    .section .text.start, "ax"
    .global \name
\name:
    .option push
    .option norelax
    la gp, __global_pointer$
    la tp, __tls_base
    .option pop
.endm
