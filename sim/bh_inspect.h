/* Reads and copies the state of settled engines, through the one list of registers. */
#pragma once
#include "sim/bh_engine.h"

/* The low 64 bits of one element of a register, such as ("u_pe.u_core.pc_q", 0). */
uint64_t bh_inspect(bh_engine_t *engine, bh_block_kind_t block, uint32_t instance, const char *name,
                    uint32_t element);

/* Of all registers and memories. */
uint64_t bh_state_hash(bh_engine_t *engine);

/* Of all but the clock and the counters, which nothing that the PEs do depends on. */
uint64_t bh_state_hash_without_time(bh_engine_t *engine, bool with_memories);

typedef struct {
    char where[192]; /* The block, the register and the field. */
    uint64_t values[2];
    bh_block_kind_t block; /* The upper control, if it is in no block. */
    uint32_t instance;
} bh_difference_t;

/* Finds a place in which two engines differ. Memories take far longer than all the rest. */
bool bh_state_differs(bh_engine_t *const engines[2], bool with_memories, bh_difference_t *found);

/* Gives the registers and memories of `from` to an engine that has not run. */
void bh_state_copy(bh_engine_t *to, bh_engine_t *from);
