#include "csim/bh_twin.h"

static uint32_t lines(const bh_level_control_t *control)
{
    return bh_mailbox_lines(&control->mailbox) | (uint32_t)control->done << BH_LINE_DONE;
}

static void mirror(bh_level_control_t *control, uint32_t slot)
{
    const bh_context_t *context = &control->contexts[slot];
    const uint32_t others = ~(1U << slot);
    control->busy = (control->busy & others) | (context->command != BH_COMMAND_NONE) << slot;
    control->done = (control->done & others) | context->done << slot;
    control->borrowing = (control->borrowing & others) |
                         (context->command == BH_COMMAND_SIMD && context->spare_slots) << slot;
}

bool bh_level_cp_is_asleep(const bh_level_control_t *control)
{
    return bh_cp_is_asleep(&control->cp, lines(control)) &&
           bh_mailbox_is_asleep(&control->mailbox) && !control->context_reply.valid;
}

bh_context_write_t bh_level_control_step_cp(bh_twin_t *twin, uint32_t level,
                                            bh_request_t shared_request)
{
    bh_level_control_t *control = &twin->levels[level];
    const bh_request_t request = control->cp.request;
    const bh_cp_inputs_t inputs = {
        .straps = twin->straps,
        .pe_kinds = &twin->pe_kinds,
        .cycle = twin->cycle,
        .lines = lines(control),
        .device_reply = bh_either_reply(control->mailbox.cp_reply, control->context_reply),
        .window_base = BH_CONTEXT_BASE,
        .window_bytes = BH_CONTEXT_STRIDE * twin->straps.slots};
    bh_cp_step(&control->cp, &inputs);
    bh_mailbox_step(&control->mailbox, request, shared_request,
                    BH_SHARED_BUS_BASE + BH_SHARED_BUS_STRIDE * level);

    const uint32_t slot = bh_requested_slot(request);
    control->context_reply = (bh_reply_t){.valid = slot < BH_MAX_SLOTS};
    if (slot == BH_MAX_SLOTS)
        return (bh_context_write_t){0};
    if (request.write)
        return (bh_context_write_t){request, control->busy >> slot & 1};
    control->context_reply.data =
        bh_context_read(&control->contexts[slot], request.address % BH_CONTEXT_STRIDE);
    return (bh_context_write_t){0};
}

static void send(const bh_twin_t *twin, uint32_t level, const bh_context_t *context,
                 bh_bus_word_t word, bh_in_flight_t *in_flight)
{
    if (word.kind == BH_WORD_NONE)
        return;
    in_flight->from_cp[level].word = word;
    in_flight->from_cp[level].buses =
        (uint16_t)(((1U << context->levels) - 1) << context->corner.first_level &
                   ((1U << twin->straps.levels) - 1));
}

/* A word in a spare slot displaces that of the slot's own context; of several, the lowest's wins.
 */
static void take_spare_turns(bh_twin_t *twin, uint32_t level, uint32_t slots, uint32_t turn,
                             bh_in_flight_t *in_flight)
{
    for (uint32_t slot = BH_MAX_SLOTS; slot-- > 0;) {
        bh_context_t *context = &twin->levels[level].contexts[slot];
        if (!(slots >> slot & context->spare_slots >> turn & 1))
            continue;
        bh_bus_word_t word = bh_sequencer_take_spare_turn(context, turn ^ slot);
        word.slot = turn;
        send(twin, level, context, word, in_flight);
    }
}

void bh_level_control_step_contexts(bh_twin_t *twin, uint32_t level, uint32_t slots, uint32_t turn,
                                    bh_in_flight_t *in_flight)
{
    bh_level_control_t *control = &twin->levels[level];
    if ((control->busy & slots) >> turn & 1) {
        bh_context_t *context = &control->contexts[turn];
        const bh_turn_t sent = bh_context_take_turn(context, turn);
        mirror(control, turn);
        in_flight->dma_requests[level] = sent.request;
        send(twin, level, context, sent.word, in_flight);
    }
    if (control->borrowing & slots)
        take_spare_turns(twin, level, control->borrowing & slots, turn, in_flight);
}

void bh_level_control_write_context(bh_level_control_t *control, bh_context_write_t write)
{
    const uint32_t slot = bh_requested_slot(write.request);
    if (slot == BH_MAX_SLOTS)
        return;
    bh_context_write(&control->contexts[slot], slot, write.request.address % BH_CONTEXT_STRIDE,
                     write.request.data, write.was_busy);
    mirror(control, slot);
}

void bh_level_control_receive(bh_level_control_t *control, bh_answer_t answer, bh_reply_t reply)
{
    if (reply.valid)
        control->contexts[reply.slot].answer =
            (bh_answer_t){.value = reply.data, .valid = 1, .slot = reply.slot};
    if (!answer.valid)
        return;
    control->contexts[answer.slot].answer = answer;
    BH_FOR_EACH_BIT (slot, control->borrowing & ~(1U << answer.slot))
        bh_sequencer_hear(&control->contexts[slot].sequencer, slot ^ answer.slot, answer);
}
