/* The CPs with their devices. Twin of bh_level_control.sv and bh_upper_control.sv in rtl/control.
 */
#pragma once
#include "csim/bus/bh_bus.h"
#include "csim/control/bh_context.h"
#include "csim/control/bh_cp.h"
#include "csim/control/bh_mailbox.h"

typedef struct bh_twin bh_twin_t;

typedef struct {
    bh_mailbox_t mailbox;
    bh_reply_t context_reply;
    /* Masks of slots that mirror the contexts, to save looking at each. Those that borrow run a
     * SIMD command with spare slots. */
    uint8_t busy, done, borrowing;
    bh_cp_t cp;
    bh_context_t contexts[BH_MAX_SLOTS];
} bh_level_control_t;

typedef struct {
    bh_mailbox_t mailbox;
    bh_cp_t cp;
} bh_upper_control_t;

/* The slot of the context that a CP's request reaches, or BH_MAX_SLOTS. */
static inline uint32_t bh_requested_slot(bh_request_t request)
{
    const uint32_t slot = (uint32_t)(request.address - BH_CONTEXT_BASE) / BH_CONTEXT_STRIDE;
    return request.valid && slot < BH_MAX_SLOTS ? slot : BH_MAX_SLOTS;
}

/* A level control's cycle has four parts, in this order. First the CP and its devices see the
 * state that the cycle began with; then those in `slots` whose turn it is act;
 * then the CP's write to a context takes effect; last, contexts latch what has come back. */
typedef struct {
    bh_request_t request;
    bool was_busy;
} bh_context_write_t;

bh_context_write_t bh_level_control_step_cp(bh_twin_t *twin, uint32_t level,
                                            bh_request_t shared_request);
void bh_level_control_step_contexts(bh_twin_t *twin, uint32_t level, uint32_t slots, uint32_t turn,
                                    bh_in_flight_t *in_flight);
void bh_level_control_write_context(bh_level_control_t *control, bh_context_write_t write);
void bh_level_control_receive(bh_level_control_t *control, bh_answer_t answer, bh_reply_t reply);

/* The contexts are not counted. */
bool bh_level_cp_is_asleep(const bh_level_control_t *control);

/* Must come before the level controls' steps, whose outputs it reads. */
void bh_upper_control_step(bh_twin_t *twin, bh_request_t monitor_request);
bool bh_upper_control_is_asleep(const bh_twin_t *twin);
