/* A control processor: a core that steps every cycle, its two memories and its own registers.
 * Twin of rtl/control/bh_cp.sv. */
#pragma once
#include "csim/core/bh_core.h"

typedef struct {
    bh_core_group_t *group;
    uint32_t id; /* Also its lane in the group. */
    uint32_t enabled;
    bh_request_t request;
    bool waiting;            /* The instruction at pc has made its request. */
    bh_reply_t memory_reply; /* The register at the end of its port of system memory. */
    uint32_t firmware[BH_FIRMWARE_BYTES / 4];
    uint32_t task[BH_CP_TASK_BYTES / 4];
} bh_cp_t;

typedef struct {
    bh_straps_t straps;
    const bh_pe_kinds_t *pe_kinds;
    uint64_t cycle;
    uint32_t lines;
    bh_reply_t device_reply;
    /* Where requests are answered, besides system memory and the mailbox. */
    uint32_t window_base, window_bytes;
} bh_cp_inputs_t;

void bh_cp_reset(bh_cp_t *cp, bh_core_group_t *group, uint32_t id);
void bh_cp_step(bh_cp_t *cp, const bh_cp_inputs_t *inputs);

static inline bool bh_cp_has_trapped(const bh_cp_t *cp)
{
    return cp->group->status[cp->id] == BH_CORE_TRAPPED;
}

static inline bool bh_cp_is_asleep(const bh_cp_t *cp, uint32_t lines)
{
    return bh_cp_has_trapped(cp) ||
           (cp->group->status[cp->id] == BH_CORE_SLEEPING && !(lines & cp->enabled));
}

/* At most one of the replies that meet at a CP is not empty. */
static inline bh_reply_t bh_either_reply(bh_reply_t a, bh_reply_t b)
{
    return a.valid ? a : b;
}
