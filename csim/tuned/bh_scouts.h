/* Runs a MIMD partition whose PEs go their own ways and often send or meet. Each lane is a scout,
 * so only the frames in which one acts or a flit moves cost anything.
 *
 * Its time stops at the frame of a round's vote, a little before the partition's. */
#pragma once
#include "csim/tuned/bh_partition.h"

typedef struct bh_scouts bh_scouts_t;

/* Borrows the partition. NULL if the host has no room. */
bh_scouts_t *bh_scouts_create(bh_partition_t *partition);
void bh_scouts_destroy(bh_scouts_t *scouts);

/* Takes the lanes out of the scattered crews, at the start of a round. */
void bh_scouts_set_out(bh_scouts_t *scouts);

/* How many of the next votes are sure to say that the PEs just go on. */
uint32_t bh_scouts_quiet_rounds(bh_scouts_t *scouts);

/* Goes through at most one round more than those. While PEs run, the vote that it leaves in the
 * context has only its `running`, `attention` and `traffic` right. */
void bh_scouts_advance(bh_scouts_t *scouts, uint32_t rounds);

/* Whether so many lanes have run undisturbed for so long that vectors would do better. */
bool bh_scouts_are_undisturbed(const bh_scouts_t *scouts);

/* Puts the lanes back and makes the vote exact. Gives the cycle of the PEs' next step. */
uint64_t bh_scouts_return(bh_scouts_t *scouts);
