#include "csim/bh_twin.h"

static uint32_t lines(const bh_twin_t *twin)
{
    uint32_t up_full = 0, down_empty = (1U << BH_MAX_LEVELS) - 1;
    for (uint32_t level = 0; level < twin->straps.levels; level++) {
        up_full |= (uint32_t)twin->levels[level].mailbox.up_full << level;
        down_empty ^= (uint32_t)twin->levels[level].mailbox.down_full << level;
    }
    return bh_mailbox_lines(&twin->upper.mailbox) | up_full << BH_LINE_LEVEL_UP_FULL |
           down_empty << BH_LINE_LEVEL_DOWN_EMPTY;
}

bool bh_upper_control_is_asleep(const bh_twin_t *twin)
{
    return bh_cp_is_asleep(&twin->upper.cp, lines(twin)) &&
           bh_mailbox_is_asleep(&twin->upper.mailbox);
}

void bh_upper_control_step(bh_twin_t *twin, bh_request_t monitor_request)
{
    bh_upper_control_t *control = &twin->upper;
    const bh_request_t request = control->cp.request;
    bh_cp_inputs_t inputs = {.straps = twin->straps,
                             .pe_kinds = &twin->pe_kinds,
                             .cycle = twin->cycle,
                             .lines = lines(twin),
                             .device_reply = control->mailbox.cp_reply,
                             .window_base = BH_SHARED_BUS_BASE,
                             .window_bytes = BH_SHARED_BUS_STRIDE * twin->straps.levels};
    for (uint32_t level = 0; level < twin->straps.levels; level++)
        inputs.device_reply =
            bh_either_reply(inputs.device_reply, twin->levels[level].mailbox.master_reply);
    bh_cp_step(&control->cp, &inputs);
    bh_mailbox_step(&control->mailbox, request, monitor_request, BH_MAILBOX_BASE);
}
