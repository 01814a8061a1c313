/* A partition as the tuned path sees it: a context, its PEs and their routers.
 *
 * Nothing outside can affect it but its CP and system memory, so it may lag behind the clock. It
 * moves in leaps. Each leap starts and ends in a turn of its context in which none of its words or
 * answers is under way, so a leap has no bus register to reproduce. */
#pragma once
#include "csim/tuned/bh_backlog.h"

/* What the host offers. */
typedef struct {
    const bh_vector_unit_t *unit;
    bh_workers_t *workers; /* NULL for one thread. */
} bh_host_t;

typedef struct bh_partition bh_partition_t;

/* The leaps of one kind of command. */
typedef struct {
    /* Whether leaping can start in this turn. If so, takes whatever it caches out of the twin. */
    bool (*begin)(bh_partition_t *partition);
    /* The frames that the next leap spans, or 0 if the plain path must take the next turn. */
    uint64_t (*plan)(bh_partition_t *partition);
    void (*leap)(bh_partition_t *partition);
    /* Puts everything back into the twin. */
    void (*end)(bh_partition_t *partition);
} bh_leaper_t;

extern const bh_leaper_t bh_dma_leaper, bh_simd_leaper, bh_mimd_leaper;

/* The bytes of system memory that a leap may touch. */
typedef struct {
    uint64_t first, end;
    bool writes;
} bh_footprint_t;

/* From an address up to the next vote. */
typedef struct {
    uint32_t epoch; /* The block is valid while this is the partition's. */
    uint32_t end;
    uint32_t frames;
} bh_block_t;

/* An instruction as bh_step_loop.h runs it. */
typedef struct {
    const void *label;
    uint32_t immediate;
    uint32_t frames, instructions; /* From here to the end of the block. */
    uint8_t rd, rs1, rs2, rs3;
} bh_crew_step_t;

typedef struct {
    bh_instruction_t instructions[BH_PE_MAX_BYTES / 4];
    bh_block_t blocks[BH_PE_MAX_BYTES / 4];
    bool is_code[BH_PE_MAX_BYTES / 4]; /* MIMD: decoded from the PEs' memory in this epoch. */
    const bool *written; /* MIMD: words that may not become code, as a store may be taken back. */
    bh_crew_step_t steps[BH_PE_MAX_BYTES / 4];
    uint32_t step_end; /* From here on, steps are zero. */
} bh_decoded_code_t;

struct bh_partition {
    bh_twin_t *twin;
    bh_context_t *context;
    uint32_t cp, slot, spare_slots;
    bh_box_t box;
    bool leaving; /* Its context's last command told the PEs to leave. */

    /* How long things take, in the pipelines of this machine. */
    uint32_t cycles_to_pes;    /* From a turn until its word takes effect. */
    uint32_t frames_to_answer; /* From a query's turn to the turn that has the answer. */
    uint32_t frames_to_memory; /* Likewise for a request to system memory. */

    const bh_leaper_t *leaper; /* NULL while the plain path has the partition. */
    uint64_t cycle, due;       /* The next leap's start and end. */
    bh_footprint_t footprint;

    bh_router_set_t busy_routers;
    uint64_t network_cycle; /* The first that the routers have not been through. */
    bh_crew_t *crews;
    uint32_t crew_count;
    bh_decoded_code_t *code;
    uint32_t epoch;
    uint64_t retired;

    bh_backlog_t backlog; /* SIMD. */

    /* MIMD, counted in rounds of polling. */
    bh_undo_t *undos; /* One for each crew, or NULL until needed. */
    bool is_ahead;
    uint32_t rounds_ahead, rounds_to_try, rounds_to_wait;
    struct bh_scouts *scouts; /* NULL until needed. */
    bool is_scouting;
};

/* For the box in the context's registers. NULL if the host has no room. */
bh_partition_t *bh_partition_create(bh_twin_t *twin, uint32_t cp, uint32_t slot, bh_host_t host);
void bh_partition_destroy(bh_partition_t *partition);

/* Whether the plain path holds a busy router of the partition. */
bool bh_partition_has_traffic(const bh_partition_t *partition);

/* Moves the partition's busy routers from the plain path's set to its own, and back. */
void bh_partition_take_routers(bh_partition_t *partition);
void bh_partition_return_routers(bh_partition_t *partition);

void bh_partition_step_routers(bh_partition_t *partition, uint64_t cycle);

/* Steps the routers through the cycles before `cycle`. True if a flit is left. */
static inline bool bh_partition_run_network(bh_partition_t *partition, uint64_t cycle)
{
    if (!bh_router_set_is_empty(&partition->busy_routers))
        bh_partition_step_routers(partition, cycle);
    partition->network_cycle = cycle;
    return !bh_router_set_is_empty(&partition->busy_routers);
}

/* Whether the sequencer has a vote in hand, and goes on after it. */
static inline bool bh_partition_follows_vote(const bh_partition_t *partition)
{
    const bh_context_t *context = partition->context;
    return context->sequencer.streams[0].state == BH_SEQUENCER_VOTING && context->answer.valid &&
           !bh_vote_ends_command(context);
}

/* Whether all PEs follow the partition's own slot, and its spare slots are silent. */
bool bh_partition_has_one_stream(const bh_partition_t *partition);

/* Leaves the PEs' vote in the context's answer register. */
void bh_partition_vote(bh_partition_t *partition, bool traffic);

/* Ends the barrier or the meeting that the vote in hand shows. */
void bh_partition_release(bh_partition_t *partition);

/* Puts the crews' state back into the cores, and collects their instruction counts. */
void bh_partition_scatter(bh_partition_t *partition);
