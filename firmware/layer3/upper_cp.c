/* The upper CP dispatches: each descriptor goes to the CP of its box's lowest level, and what the
 * level CPs have to say goes to the monitor. Neither direction ever waits for the other. */
#include <stddef.h>

#include "cp.h"

static uint32_t level_mailbox(uint32_t level)
{
    return BH_SHARED_BUS_BASE + BH_SHARED_BUS_STRIDE * level + BH_SHARED_BUS_MAILBOX;
}

/* Each of the next two gives the lines that it has to wait for, or 0 if it got a message through.
 */

static uint32_t pass_down(void)
{
    if (!(pending_lines() & line(BH_LINE_DOWN_FULL)))
        return line(BH_LINE_DOWN_FULL);
    const uint32_t descriptor = BH_MAILBOX_BASE + BH_MAILBOX_DOWN;
    const uint32_t level = mmio_read(descriptor + offsetof(bh_descriptor_t, first_level));
    if (!(pending_lines() & line(BH_LINE_LEVEL_DOWN_EMPTY + level)))
        return line(BH_LINE_LEVEL_DOWN_EMPTY + level);

    copy_message(level_mailbox(level) + BH_MAILBOX_DOWN, descriptor);
    mmio_write(level_mailbox(level) + BH_MAILBOX_DOWN_FULL, 1);
    mmio_write(BH_MAILBOX_BASE + BH_MAILBOX_DOWN_FULL, 0);
    return 0;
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

    copy_message(BH_MAILBOX_BASE + BH_MAILBOX_UP, level_mailbox(level) + BH_MAILBOX_UP);
    mmio_write(level_mailbox(level) + BH_MAILBOX_UP_FULL, 0);
    mmio_write(BH_MAILBOX_BASE + BH_MAILBOX_UP_FULL, 1);
    return 0;
}

void run_upper_cp(void)
{
    for (;;) {
        const uint32_t down = pass_down(), up = pass_up();
        if (down && up)
            sleep_until(down | up);
    }
}
