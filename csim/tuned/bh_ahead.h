/* Runs the PEs of a MIMD partition ahead of the clock, each for the same number of frames. While no
 * flit is under way and no PE sends, calls its CP or traps, they cannot affect each other, so the
 * order is free. The work can be taken back. */
#pragma once
#include "csim/tuned/bh_lane.h"
#include "csim/tuned/bh_partition.h"

/* Vectors pay only while this many lanes share each instruction. */
enum { BH_LANES_THAT_PAY = 14 };

typedef struct {
    bool done;          /* Otherwise something came up, and nothing has changed. */
    bool still_running; /* Some PE is. */
    uint32_t frames;    /* Until the last PE stopped, if none is running. */
} bh_ahead_result_t;

/* The crews must be scattered, and are so afterwards. */
bh_ahead_result_t bh_ahead_run(bh_partition_t *partition, uint32_t frames);

/* One of these must follow a run that was done. */
void bh_ahead_keep(bh_partition_t *partition);
void bh_ahead_take_back(bh_partition_t *partition);

/* The rest is shared with the files that run one lane. */

/* Starts a new epoch. */
void bh_ahead_forget_code(bh_partition_t *partition);

/* Decodes the block at `start` for this epoch. False unless it is the same in every PE and nobody
 * has written to it. */
bool bh_ahead_decode_block(bh_partition_t *partition, const bh_crew_t *crew, uint32_t start);

/* How many instructions from `code` on, up to `count`, fit *frames. Takes their frames off it. */
uint32_t bh_ahead_fitting(const bh_instruction_t *code, uint32_t count, uint32_t *frames);

/* Runs one lane of a scattered crew until it stops, or its next instruction needs more than
 * *frames. False if something came up. */
bool bh_lone_lane_run(bh_partition_t *partition, bh_crew_t *crew, uint32_t lane, uint32_t *frames);
