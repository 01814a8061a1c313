/* The upper CP dispatches: each descriptor goes to the CP of its box's lowest level, and what the
 * level CPs have to say goes to the monitor. Neither direction ever waits for the other. In the
 * time that is left it runs its high-level task. */
#include "high_level_task.h"
#include "threads.h"

/* Each of pass_down and pass_up gives the lines that it has to wait for, or 0 if it got a message
 * through. */

static uint32_t pass_down(void)
{
    if (!(pending_lines() & line(BH_LINE_DOWN_FULL)))
        return line(BH_LINE_DOWN_FULL);
    const volatile bh_descriptor_t *descriptor = (void *)(BH_MAILBOX_BASE + BH_MAILBOX_DOWN);
    if (!high_level_take(descriptor)) {
        const uint32_t level = descriptor->first_level;
        if (!(pending_lines() & line(BH_LINE_LEVEL_DOWN_EMPTY + level)))
            return line(BH_LINE_LEVEL_DOWN_EMPTY + level);
        post_to_level(level, (uint32_t)descriptor);
    }
    mmio_write(BH_MAILBOX_BASE + BH_MAILBOX_DOWN_FULL, 0);
    return 0;
}

/* The end of a sub-task stays here. */
static void take_from(uint32_t level)
{
    const volatile bh_output_t *message = (void *)(level_mailbox(level) + BH_MAILBOX_UP);
    volatile bh_output_t *copy = (void *)(BH_MAILBOX_BASE + BH_MAILBOX_UP);
    const bool from_subtask = high_level_has_id(message->id);
    if (from_subtask && message->kind == BH_MESSAGE_COMPLETION) {
        high_level_collect(level, (const volatile bh_completion_t *)message);
        return;
    }
    copy_message((uint32_t)copy, (uint32_t)message);
    if (from_subtask)
        copy->rank = high_level_rank(level, message->rank);
    mmio_write(BH_MAILBOX_BASE + BH_MAILBOX_UP_FULL, 1);
}

static uint32_t pass_up(void)
{
    static uint32_t level; /* Served last; the others come first next time. */
    const uint32_t senders = (line(BH_MAX_LEVELS) - 1) << BH_LINE_LEVEL_UP_FULL;
    const uint32_t pending = pending_lines();
    if (!(pending & senders))
        return senders;
    if (!(pending & line(BH_LINE_UP_EMPTY)))
        return line(BH_LINE_UP_EMPTY);
    do
        level = level + 1 < mmio_read(BH_CP_BASE + BH_CP_LEVELS) ? level + 1 : 0;
    while (!(pending & line(BH_LINE_LEVEL_UP_FULL + level)));

    take_from(level);
    mmio_write(level_mailbox(level) + BH_MAILBOX_UP_FULL, 0);
    return 0;
}

void run_upper_cp(void)
{
    for (;;) {
        const uint32_t down = pass_down(), up = pass_up();
        if (!down || !up)
            continue;
        threads_also_await(down | up);
        if (!threads_run())
            sleep_until(threads_awaited_lines());
    }
}
