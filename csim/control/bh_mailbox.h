/* One message each way between a CP and the master above it. Twin of rtl/control/bh_mailbox.sv. */
#pragma once
#include <stdbool.h>

#include "bh_spec.h"

typedef struct {
    uint32_t down[BH_MESSAGE_WORDS], up[BH_MESSAGE_WORDS];
    bool down_full, up_full;
    bh_reply_t cp_reply, master_reply;
} bh_mailbox_t;

/* One cycle. The master finds this mailbox at `master_base`. */
void bh_mailbox_step(bh_mailbox_t *mailbox, bh_request_t from_cp, bh_request_t from_master,
                     uint32_t master_base);

/* The interrupt lines to the mailbox's own CP. */
static inline uint32_t bh_mailbox_lines(const bh_mailbox_t *mailbox)
{
    return (uint32_t)mailbox->down_full << BH_LINE_DOWN_FULL | (uint32_t)!mailbox->up_full
                                                                   << BH_LINE_UP_EMPTY;
}

static inline bool bh_mailbox_is_asleep(const bh_mailbox_t *mailbox)
{
    return !mailbox->cp_reply.valid && !mailbox->master_reply.valid;
}
