#include "csim/tuned/bh_scout.h"

/* A lane that is recalled probably waits for messages, and would run far for nothing. */
enum { REACH_AFTER_RECALL = BH_SCOUT_REACH / 16 };

typedef struct {
    uint16_t *marks, mark;
    bh_old_word_t *next_store;
    bool *written;
    const bool *is_code;
} watch_t;

static inline void note_load(const watch_t *watch, uint32_t index)
{
    watch->marks[index] = watch->mark;
}

static inline bool allow_store(watch_t *watch, uint32_t index, uint32_t *word)
{
    if (__builtin_expect(!watch->written[index], 0)) {
        if (watch->is_code[index])
            return false;
        watch->written[index] = true;
    }
    watch->marks[index] = watch->mark;
    *watch->next_store++ = (bh_old_word_t){word, *word};
    return true;
}

#include "csim/tuned/bh_step_loop.h"

void bh_scout_take(bh_scout_t *out, bh_crew_t *crew, uint32_t lane, int64_t now)
{
    bh_lane_take(&out->ahead, crew, lane);
    out->ahead_from = now - crew->cores->progress[lane];
    out->frames_per_instruction = crew->twin->pes[crew->first_node + lane].pace + 1U;
    out->reach = BH_SCOUT_REACH;
    if (bh_lane_status(&out->ahead) == BH_CORE_RUNNING)
        crew->cores->progress[lane] = 0;
}

void bh_scout_put_back(const bh_scout_t *scout, int64_t now)
{
    const bh_lane_t *lane = &scout->ahead;
    bh_lane_put_back(lane);
    if (bh_lane_status(lane) == BH_CORE_RUNNING)
        lane->crew->cores->progress[lane->lane] = (uint8_t)(now - scout->ahead_from);
}

/* Gives the frames that are left over. */
static uint32_t go(bh_scout_t *scout, bh_partition_t *partition, bool *written, uint32_t frames,
                   stop_t *stop)
{
    watch_t watch = {scout->marks, scout->mark, scout->stores, written, partition->code->is_code};
    uint32_t left = frames;
    *stop = run_whole_blocks(&scout->ahead, partition, &left, &watch);
    scout->store_count = (uint32_t)(watch.next_store - scout->stores);
    scout->ahead_from += (int64_t)(frames - left) * scout->frames_per_instruction;
    return left;
}

/* Sets `awaited` and `due` for the instruction at the pc. */
static void await(bh_scout_t *scout, const bh_decoded_code_t *code)
{
    const bh_lane_t *lane = &scout->ahead;
    const uint32_t index = (lane->pc - BH_LOCAL_BASE) / 4;
    scout->marks[index] = scout->mark;
    scout->awaited = code->is_code[index] ? code->instructions[index]
                                          : bh_decode(lane->crew->memory[index][lane->lane]);
    scout->due = scout->ahead_from - 1 +
                 (int64_t)bh_frames(scout->awaited.word) * scout->frames_per_instruction;
}

void bh_scout_run(bh_scout_t *scout, bh_partition_t *partition, bool *written, int64_t now)
{
    scout->mark++;
    scout->store_count = 0;
    scout->behind = scout->ahead;
    scout->behind_from = scout->ahead_from;
    if (scout->ahead_from < now) {
        await(scout, partition->code);
        /* The instruction or the pace has changed since the progress was made. */
        if (scout->due < now) {
            scout->due = now;
            return;
        }
    }
    stop_t stop;
    go(scout, partition, written, scout->reach, &stop);
    if (stop == OUT_OF_FRAMES && scout->reach < BH_SCOUT_REACH)
        scout->reach *= 2;
    await(scout, partition->code);
}

void bh_scout_act(bh_scout_t *scout)
{
    bh_lane_execute(&scout->ahead, &scout->awaited);
    scout->ahead_from = scout->due + 1;
}

void bh_scout_recall(bh_scout_t *scout, bh_partition_t *partition, bool *written, int64_t now)
{
    if (scout->ahead_from <= now)
        return;
    while (scout->store_count) {
        const bh_old_word_t old = scout->stores[--scout->store_count];
        *old.word = old.value;
    }
    scout->ahead = scout->behind;
    scout->ahead_from = scout->behind_from;
    scout->reach = REACH_AFTER_RECALL;

    /* It goes the same way again, but less far: whole blocks, and then the start of one. */
    stop_t stop;
    const uint32_t frames = (uint32_t)(now - scout->ahead_from) / scout->frames_per_instruction;
    const uint32_t left = go(scout, partition, written, frames, &stop);
    const bh_instruction_t *code =
        &partition->code->instructions[(scout->ahead.pc - BH_LOCAL_BASE) / 4];
    uint32_t unspent = left;
    const uint32_t count = bh_ahead_fitting(code, UINT32_MAX, &unspent);
    for (uint32_t i = 0; i < count; i++)
        bh_lane_execute(&scout->ahead, &code[i]);
    scout->ahead_from += (int64_t)(left - unspent) * scout->frames_per_instruction;
}

void bh_scout_wake(bh_scout_t *scout, int64_t now)
{
    bh_lane_t *lane = &scout->ahead;
    lane->x[BH_A0] = lane->crew->cores->registers[BH_A0][lane->lane];
    scout->ahead_from = now;
}
