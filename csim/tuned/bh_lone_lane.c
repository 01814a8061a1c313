/* Runs one lane of a crew that is ahead of the clock, under the crew's undo. */
#include "csim/tuned/bh_ahead.h"

typedef struct {
    bh_undo_t *undo;
    bh_memory_row_t *memory;
} watch_t;

static inline void note_load(const watch_t *watch, uint32_t index)
{
    (void)watch;
    (void)index;
}

static inline bool allow_store(const watch_t *watch, uint32_t index, const uint32_t *word)
{
    (void)word;
    return bh_undo_allows(watch->undo, watch->memory, index);
}

#include "csim/tuned/bh_step_loop.h"

enum { LANES_PER_CACHE_LINE = 16 };

/* False if the instruction could not be taken back, or needs the CP. */
static bool execute_on_plain_core(bh_lane_t *self, const bh_instruction_t *instruction)
{
    const bh_crew_t *crew = self->crew;
    const uint32_t offset = bh_lane_offset(self, instruction);
    if (bh_sends(instruction) ||
        (instruction->op == BH_OP_STORE &&
         (offset >= crew->pe_bytes || !bh_undo_allows(crew->undo, crew->memory, offset / 4))))
        return false;
    bh_lane_execute(self, instruction);
    return !bh_vote_of(bh_lane_status(self), 0, 0).attention;
}

/* What the lanes before have written, this one and its neighbours will probably use. */
static void prefetch_written_rows(const bh_crew_t *crew, uint32_t lane)
{
    for (uint32_t i = 0; i < crew->undo->row_count; i++)
        __builtin_prefetch(&crew->memory[crew->undo->indices[i]][lane]);
}

static bool run(bh_lane_t *self, bh_partition_t *partition, uint32_t *frames)
{
    watch_t watch = {self->crew->undo, self->crew->memory};
    while (bh_lane_status(self) == BH_CORE_RUNNING) {
        const stop_t stop = run_whole_blocks(self, partition, frames, &watch);
        if (stop == REFUSED)
            return false;
        /* What is left is one rare instruction, or the start of a block. */
        const bh_instruction_t *code =
            &partition->code->instructions[(self->pc - BH_LOCAL_BASE) / 4];
        const uint32_t count =
            bh_ahead_fitting(code, stop == AT_RARE_STEP ? 1 : UINT32_MAX, frames);
        for (uint32_t i = 0; i < count; i++)
            if (!execute_on_plain_core(self, &code[i]))
                return false;
        if (stop == OUT_OF_FRAMES)
            break;
    }
    return true;
}

bool bh_lone_lane_run(bh_partition_t *partition, bh_crew_t *crew, uint32_t lane, uint32_t *frames)
{
    if (crew->cores->status[lane] != BH_CORE_RUNNING)
        return true;
    bh_lane_t self;
    bh_lane_take(&self, crew, lane);
    if (lane % LANES_PER_CACHE_LINE == 0)
        prefetch_written_rows(crew, lane);
    const bool done = run(&self, partition, frames);
    bh_lane_put_back(&self);
    return done;
}
