/* What C cannot say: the first instructions, and the moves between stacks and modes. */

    .cfi_sections .debug_frame

    .section .text.start
    .globl _start
_start:
    .cfi_startproc
    .cfi_undefined ra /* Ends gdb's backtraces. */
    la sp, __stack_top
    la t0, leave_user_mode
    csrw mtvec, t0
    call run_layer3
    .cfi_endproc

    .macro kept_registers op
    .set offset, 0
    .irp register, ra, s0, s1, s2, s3, s4, s5, s6, s7, s8, s9, s10, s11
    \op \register, offset(sp)
    .set offset, offset + 4
    .endr
    .endm

    /* All but x0 and a0, which holds the frame's address. */
    .macro user_registers op
    .irp n, 1,2,3,4,5,6,7,8,9,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31
    \op x\n, 4 * \n(a0)
    .endr
    .endm

    .text
    /* void switch_stack(uint32_t **old, uint32_t *new); see threads.c. */
    .globl switch_stack
switch_stack:
    addi sp, sp, -64
    kept_registers sw
    sw sp, (a0)
    mv sp, a1
return_to_caller:
    kept_registers lw
    addi sp, sp, 64
    ret

    /* void enter_user_mode(user_frame_t *frame); see user_task.c. Returns at the next trap. */
    .globl enter_user_mode
enter_user_mode:
    addi sp, sp, -64
    kept_registers sw
    sw sp, 4 * 32(a0)
    csrw mscratch, a0
    lw t0, (a0)
    csrw mepc, t0
    user_registers lw
    lw a0, 4 * 10(a0)
    mret

leave_user_mode:
    csrrw a0, mscratch, a0
    user_registers sw
    csrr t0, mscratch
    sw t0, 4 * 10(a0)
    csrr t0, mepc
    sw t0, (a0)
    lw sp, 4 * 32(a0)
    j return_to_caller
