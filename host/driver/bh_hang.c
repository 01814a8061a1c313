#include "host/driver/bh_hang.h"

#include "sim/bh_inspect.h"

/* Loops that wait for something are short. This counts instructions of the slowest PE. */
enum { LONGEST_PERIOD = 96 };

/* Sets *reached to whether nothing came in between. */
static bh_status_t go_to(bh_engine_t *engine, uint64_t cycle, uint64_t until, uint32_t wake,
                         bool *reached, bh_error_t *err)
{
    uint32_t signals = 0;
    BH_TRY(engine->ops->advance(engine, cycle < until ? cycle : until, wake, &signals, err));
    *reached = engine->cycle == cycle && !(signals & wake);
    return engine->ops->settle(engine, err);
}

/* Far cheaper than a hash, and it rules out most frames. */
static uint64_t sequencer_positions(bh_engine_t *engine)
{
    uint64_t positions = 0;
    for (uint32_t i = 0; i < bh_block_instances(&engine->machine, BH_BLOCK_CONTEXT); i++)
        positions = positions * 31 +
                    bh_inspect(engine, BH_BLOCK_CONTEXT, i, "u_sequencer.address_q", 0) +
                    bh_inspect(engine, BH_BLOCK_CONTEXT, i, "answer_q", 0);
    return positions;
}

bh_status_t bh_hang_probe(bh_engine_t *engine, uint64_t until, uint32_t wake, uint64_t *period,
                          bh_error_t *err)
{
    *period = 0;
    bool reached = false;
    BH_TRY(go_to(engine, engine->cycle, until, wake, &reached, err));
    const uint64_t start = engine->cycle, positions = sequencer_positions(engine);
    const uint64_t registers = bh_state_hash_without_time(engine, false);
    const uint32_t most_frames =
        LONGEST_PERIOD * bh_machine_slowest_frames(&engine->machine, 0, engine->machine.h);

    for (uint64_t frames = 1; reached && frames <= most_frames; frames++) {
        const uint64_t cycles = frames * engine->machine.slots;
        BH_TRY(go_to(engine, start + cycles, until, wake, &reached, err));
        if (!reached || sequencer_positions(engine) != positions ||
            bh_state_hash_without_time(engine, false) != registers)
            continue;
        const uint64_t everything = bh_state_hash_without_time(engine, true);
        BH_TRY(go_to(engine, start + 2 * cycles, until, wake, &reached, err));
        if (reached && bh_state_hash_without_time(engine, true) == everything)
            *period = cycles;
        break;
    }
    return BH_OK;
}
