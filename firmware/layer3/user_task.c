#include "user_task.h"

enum { SP = 2, A0 = 10, A1 = 11, A2 = 12, A7 = 17 };
enum { BYTES_PER_TURN = 1024 };

typedef union {
    uint32_t pc;        /* In the place of x0. */
    uint32_t x[32 + 1]; /* Then the firmware's sp. */
} user_frame_t;

/* Runs the task until it traps or is interrupted. The firmware never touches its f registers. */
void enter_user_mode(user_frame_t *frame);

#define READ_CSR(name, variable) __asm__ volatile("csrr %0, " #name : "=r"(variable))

/* host/monitor/bh_cp_cost.c knows what these loops take. */
void copy_bytes(uint32_t to, uint32_t from, uint32_t bytes)
{
    const bool by_words = (to | from | bytes) % 4 == 0;
    for (const uint32_t end = to + bytes; to != end;) {
        const uint32_t pause = end - to < BYTES_PER_TURN ? end : to + BYTES_PER_TURN;
        if (by_words)
            for (; to != pause; to += 4, from += 4)
                mmio_write(to, mmio_read(from));
        else
            for (; to != pause; to++, from++)
                *(volatile uint8_t *)to = *(volatile uint8_t *)from;
        if (pending_lines() & threads_awaited_lines())
            thread_yield();
    }
    __asm__ volatile("" ::: "memory");
}

static uint32_t arguments_address(const task_t *task)
{
    return BH_LOCAL_BASE + BH_CP_TASK_BYTES - task->descriptor.argument_bytes;
}

const bh_code_header_t *user_task_load(const task_t *task)
{
    const bh_descriptor_t *descriptor = &task->descriptor;
    const bh_code_header_t *code = task_code(task, BH_CP_TASK_BYTES);
    if (code) {
        copy_bytes(BH_LOCAL_BASE, descriptor->code + sizeof *code, code->image_bytes);
        copy_bytes(arguments_address(task), descriptor->arguments, descriptor->argument_bytes);
    }
    return code;
}

static uint32_t read_word(const task_t *task, uint32_t rank, uint32_t offset)
{
    (void)task;
    (void)rank;
    return mmio_read(BH_LOCAL_BASE + offset);
}

static bh_outcome_t serve_ecall(const task_t *task, user_frame_t *frame, uint32_t rank,
                                service_t *serve)
{
    if (frame->x[A7] != BH_ECALL_WRITE)
        return serve ? serve(&(ecall_t){frame->x[A7], &frame->x[A0]}) : BH_OUTCOME_TRAP;
    const write_call_t call = {.rank = rank,
                               .stream = frame->x[A0],
                               .address = frame->x[A1],
                               .length = frame->x[A2],
                               .memory_bytes = BH_CP_TASK_BYTES,
                               .read_word = read_word};
    frame->x[A0] = serve_write(task, &call);
    return BH_OUTCOME_SUCCESS;
}

bh_outcome_t user_task_run(task_t *task, const bh_code_header_t *code, uint32_t rank,
                           service_t *serve)
{
    bh_completion_t *completion = &task->completion;
    user_frame_t frame = {.x = {[0] = code->entry, [SP] = arguments_address(task)}};
    __asm__ volatile("csrw fcsr, zero");
    completion->rank = rank;
    while (!task->killed) {
        uint32_t cause, trap_value;
        enable_lines(threads_awaited_lines());
        enter_user_mode(&frame);
        READ_CSR(mcause, cause);
        READ_CSR(mtval, trap_value);

        if (cause == BH_CAUSE_INTERRUPT) {
            thread_yield();
            continue;
        }
        if (cause == BH_CAUSE_ECALL && frame.x[A7] == BH_ECALL_EXIT) {
            completion->cause = frame.x[A0];
            return completion->cause ? BH_OUTCOME_FAILURE : BH_OUTCOME_SUCCESS;
        }
        const bh_outcome_t outcome =
            cause == BH_CAUSE_ECALL ? serve_ecall(task, &frame, rank, serve) : BH_OUTCOME_TRAP;
        if (outcome == BH_OUTCOME_TRAP) {
            completion->cause = cause;
            completion->trap_value = trap_value;
        }
        if (outcome != BH_OUTCOME_SUCCESS) {
            completion->pc = frame.pc;
            return outcome;
        }
        frame.pc += 4;
    }
    return BH_OUTCOME_KILLED;
}
