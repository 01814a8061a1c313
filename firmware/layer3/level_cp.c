/* A level CP takes descriptors, and gives each task the thread of its slot. */
#include "context.h"
#include "task.h"

static task_t tasks[BH_MAX_SLOTS];

static void run_task(uint32_t slot)
{
    task_t *task = &tasks[slot];
    bh_completion_t *completion = &task->completion;
    if (task->descriptor.kind == BH_MESSAGE_RUN_ON_CP)
        run_serial_task(task);
    else
        run_partition_task(task);
    completion->ended = current_cycle();
    send_up(completion->words);
}

static void take_descriptor(void)
{
    const volatile bh_descriptor_t *waiting = (void *)(BH_MAILBOX_BASE + BH_MAILBOX_DOWN);
    const uint32_t slot = waiting->slot;
    task_t *task = &tasks[slot];
    if (waiting->kind != BH_MESSAGE_KILL) {
        task_accept(task, waiting);
        thread_start(slot, run_task);
    } else if (waiting->id == task->descriptor.id) {
        task->killed = true;
        context_write(slot, BH_CONTEXT_STOP, 1);
    }
    mmio_write(BH_MAILBOX_BASE + BH_MAILBOX_DOWN_FULL, 0);
}

void run_level_cp(void)
{
    survey_levels();
    threads_also_await(line(BH_LINE_DOWN_FULL));
    for (;;) {
        if (pending_lines() & line(BH_LINE_DOWN_FULL))
            take_descriptor();
        if (!threads_run())
            sleep_until(threads_awaited_lines());
    }
}
