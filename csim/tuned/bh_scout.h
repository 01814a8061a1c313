/* A scout: one MIMD lane that runs ahead of its partition, up to the next instruction that others
 * could notice. It waits before that one until the frame in which it takes effect. So it never has
 * more to take back than its own registers and stores.
 *
 * Frames are numbered by the caller. */
#pragma once
#include "csim/tuned/bh_ahead.h"

enum {
    BH_SCOUT_REACH = 1024, /* Of one run, in frames at full pace. */
    BH_PE_WORDS = BH_PE_MAX_BYTES / 4,
};

typedef struct {
    uint32_t *word;
    uint32_t value;
} bh_old_word_t;

typedef struct {
    bh_lane_t ahead, behind;         /* After the run, and before it. */
    int64_t ahead_from, behind_from; /* The first frame of the instruction that each is at. */
    int64_t due;                     /* The last frame of the one that it waits before. */
    bh_instruction_t awaited;
    uint32_t frames_per_instruction, reach;
    uint32_t store_count;
    uint16_t mark; /* The run's number. */
    bh_old_word_t stores[BH_SCOUT_REACH];
    uint16_t marks[BH_PE_WORDS]; /* Of the last run that used each word. */
} bh_scout_t;

/* Takes a lane out of a scattered crew before frame `now`, and puts it back. Only a scout that is
 * not running, or has been recalled to `now`, can be put back. */
void bh_scout_take(bh_scout_t *out, bh_crew_t *crew, uint32_t lane, int64_t now);
void bh_scout_put_back(const bh_scout_t *scout, int64_t now);

/* Runs a running lane ahead from frame `now`, and sets `due`. Notes its stores in `written`. */
void bh_scout_run(bh_scout_t *scout, bh_partition_t *partition, bool *written, int64_t now);

/* Executes the awaited instruction, in frame `due`. The run before it is then final. */
void bh_scout_act(bh_scout_t *scout);

/* Takes back what it did from frame `now` on, which must not be after `due`. */
void bh_scout_recall(bh_scout_t *scout, bh_partition_t *partition, bool *written, int64_t now);

/* For a lane that a release in the frame before `now` has set running. */
void bh_scout_wake(bh_scout_t *scout, int64_t now);

/* False only if the run neither read nor wrote that word. */
static inline bool bh_scout_may_have_used(const bh_scout_t *scout, uint32_t index)
{
    return scout->marks[index] == scout->mark;
}
