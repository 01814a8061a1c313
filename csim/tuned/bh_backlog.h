/* SIMD blocks that the clock has passed and the crews have yet to run.
 *
 * In a loop over an array, all PEs hold the same pointers and counters. Following those few values
 * tells that no lane traps and where all of them go next, which is all that a vote needs. The crews
 * then run many blocks at a time: each stays in the cache, and threads meet rarely. */
#pragma once
#include "base/bh_workers.h"
#include "csim/tuned/bh_crew.h"

enum { BH_BACKLOG_BLOCKS = 128 };

/* The addresses from `from` up to `to`. */
typedef struct {
    uint32_t from, to;
} bh_stretch_t;

/* A block after which all lanes go on at `next`. */
typedef struct {
    uint32_t from, to, next;
} bh_certain_block_t;

/* What every running lane of the partition has in common. */
typedef struct {
    uint64_t known; /* A bit for each of `values`; none if the lanes may have parted. */
    uint32_t values[BH_F0];
    uint32_t address;
    uint8_t depth;
} bh_common_t;

/* What following the last block showed. */
typedef struct {
    uint32_t from;
    uint64_t known_before, known_after;
    uint64_t telling; /* A bit for each instruction that uses or makes a common value. */
} bh_followed_t;

typedef struct {
    bh_crew_t *crews;
    uint32_t crew_count;
    bh_workers_t *workers;        /* NULL for one thread. */
    const bh_instruction_t *code; /* From address 0. */

    bh_common_t common; /* As it will be after the backlog. */
    bh_followed_t followed;
    uint32_t deferred; /* Blocks since `common` was last found. */
    uint32_t pause;    /* Blocks to go before looking for it again. */
    uint32_t last_pause;
    bool backwards;
    uint32_t count;
    bh_certain_block_t blocks[BH_BACKLOG_BLOCKS];
    bh_stretch_t uncertain; /* To be run after them; may be empty. */
} bh_backlog_t;

/* Adds a block if its outcome is certain; `common` then says where the lanes go. The crews must be
 * gathered and the network empty. */
bool bh_backlog_defer(bh_backlog_t *backlog, bh_stretch_t block);

/* Has the crews catch up, and forgets what they had in common. */
void bh_backlog_finish(bh_backlog_t *backlog);

/* Has the crews catch up and then run `stretch`. */
void bh_backlog_run_now(bh_backlog_t *backlog, bh_stretch_t stretch);
