/* A task on the CP itself. It runs in user mode, so it can reach only the task memory, and the CP's
 * partitions interrupt it when they need serving. */
#include "task.h"

enum { SP = 2, A0 = 10, A1 = 11, A2 = 12, A7 = 17 };

typedef union {
    uint32_t pc;        /* In the place of x0. */
    uint32_t x[32 + 1]; /* Then the firmware's sp. */
} user_frame_t;

/* Runs the task until it traps or is interrupted. The firmware never touches its f registers. */
void enter_user_mode(user_frame_t *frame);

#define READ_CSR(name, variable) __asm__ volatile("csrr %0, " #name : "=r"(variable))

static uint32_t read_word(const task_t *task, uint32_t rank, uint32_t offset)
{
    (void)task;
    (void)rank;
    return mmio_read(BH_LOCAL_BASE + offset);
}

static void copy_in(uint32_t offset, uint32_t system_address, uint32_t bytes)
{
    for (uint32_t done = 0; done < bytes; done += 4)
        mmio_write(BH_LOCAL_BASE + offset + done, mmio_read(system_address + done));
}

static bh_outcome_t run_to_the_end(task_t *task, user_frame_t *frame)
{
    bh_completion_t *completion = &task->completion;
    while (!task->killed) {
        uint32_t cause, trap_value;
        enable_lines(line(BH_LINE_DOWN_FULL) | threads_awaited_lines());
        enter_user_mode(frame);
        READ_CSR(mcause, cause);
        READ_CSR(mtval, trap_value);

        if (cause == BH_CAUSE_INTERRUPT) {
            thread_yield();
        } else if (cause == BH_CAUSE_ECALL && frame->x[A7] == BH_ECALL_WRITE) {
            const write_call_t call = {.stream = frame->x[A0],
                                       .address = frame->x[A1],
                                       .length = frame->x[A2],
                                       .memory_bytes = BH_CP_TASK_BYTES,
                                       .read_word = read_word};
            frame->x[A0] = serve_write(task, &call);
            frame->pc += 4;
        } else if (cause == BH_CAUSE_ECALL && frame->x[A7] == BH_ECALL_EXIT) {
            completion->cause = frame->x[A0];
            return completion->cause ? BH_OUTCOME_FAILURE : BH_OUTCOME_SUCCESS;
        } else {
            completion->cause = cause;
            completion->pc = frame->pc;
            completion->trap_value = trap_value;
            return BH_OUTCOME_TRAP;
        }
    }
    return BH_OUTCOME_KILLED;
}

void run_serial_task(task_t *task)
{
    static bool memory_is_taken;
    const bh_descriptor_t *descriptor = &task->descriptor;
    bh_completion_t *completion = &task->completion;
    const bh_code_header_t *code = task_code(task, BH_CP_TASK_BYTES);
    if (!code || memory_is_taken) {
        completion->outcome = BH_OUTCOME_REFUSED;
        completion->loaded = completion->ran = current_cycle();
        return;
    }

    const uint32_t arguments_offset = BH_CP_TASK_BYTES - descriptor->argument_bytes;
    copy_in(0, descriptor->code + sizeof *code, code->image_bytes);
    copy_in(arguments_offset, descriptor->arguments, descriptor->argument_bytes);
    user_frame_t frame = {.x = {[0] = code->entry, [SP] = BH_LOCAL_BASE + arguments_offset}};
    __asm__ volatile("csrw fcsr, zero");
    completion->loaded = current_cycle();

    memory_is_taken = true;
    completion->outcome = run_to_the_end(task, &frame);
    memory_is_taken = false;
    completion->ran = current_cycle();
}
