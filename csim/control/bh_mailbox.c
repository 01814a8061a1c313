#include "csim/control/bh_mailbox.h"

enum { OFFSET_MASK = 0xFC, WINDOW_SHIFT = 8 };

static bool reaches(bh_request_t request, uint32_t base)
{
    return request.valid && request.address >> WINDOW_SHIFT == base >> WINDOW_SHIFT;
}

static bh_reply_t reply_to(const bh_mailbox_t *mailbox, bh_request_t request)
{
    const uint32_t offset = request.address & OFFSET_MASK, index = offset / 4 % BH_MESSAGE_WORDS;
    uint32_t data = offset == BH_MAILBOX_DOWN_FULL ? mailbox->down_full : mailbox->up_full;
    if (offset < BH_MAILBOX_DOWN_FULL)
        data = offset < BH_MAILBOX_UP ? mailbox->down[index] : mailbox->up[index];
    return (bh_reply_t){.data = request.write ? 0 : data, .valid = 1};
}

/* Each side fills its own message and marks it full, and marks the other's empty. */
static void write_as(bh_mailbox_t *mailbox, bool is_master, bh_request_t request)
{
    const uint32_t offset = request.address & OFFSET_MASK;
    const uint32_t index = (offset - (is_master ? BH_MAILBOX_DOWN : BH_MAILBOX_UP)) / 4;
    if (index < BH_MESSAGE_WORDS)
        (is_master ? mailbox->down : mailbox->up)[index] = request.data;
    else if (offset == BH_MAILBOX_DOWN_FULL)
        mailbox->down_full = is_master;
    else if (offset == BH_MAILBOX_UP_FULL)
        mailbox->up_full = !is_master;
}

void bh_mailbox_step(bh_mailbox_t *mailbox, bh_request_t from_cp, bh_request_t from_master,
                     uint32_t master_base)
{
    const bool cp = reaches(from_cp, BH_MAILBOX_BASE), master = reaches(from_master, master_base);
    mailbox->cp_reply = cp ? reply_to(mailbox, from_cp) : (bh_reply_t){0};
    mailbox->master_reply = master ? reply_to(mailbox, from_master) : (bh_reply_t){0};
    if (cp && from_cp.write)
        write_as(mailbox, false, from_cp);
    if (master && from_master.write)
        write_as(mailbox, true, from_master);
}
