/* The RV32IMF core of every PE and CP. Twin of rtl/core/bh_core.sv. */
#pragma once
#include <stdalign.h>

#include "base/bh_machine.h"
#include "csim/core/bh_isa.h"

enum { BH_GROUP_LANES = 128 };

/* The registers of a group of cores. Each is an array across the group, so that the tuned path can
 * work on a register of many cores at once. */
typedef struct {
    alignas(64) uint32_t registers[BH_REGISTERS][BH_GROUP_LANES];
    uint32_t fcsr[BH_GROUP_LANES];
    uint32_t pc[BH_GROUP_LANES];
    uint32_t trap_value[BH_GROUP_LANES];
    uint32_t mtvec[BH_GROUP_LANES], mepc[BH_GROUP_LANES], mscratch[BH_GROUP_LANES];
    uint16_t path[BH_GROUP_LANES];     /* See bh_region.h. */
    uint8_t operation[BH_GROUP_LANES]; /* Of the last meeting. */
    uint8_t status[BH_GROUP_LANES];
    uint8_t depth[BH_GROUP_LANES];    /* Calls not yet returned from; a hint for the vote. */
    uint8_t progress[BH_GROUP_LANES]; /* Steps spent on the instruction at pc. */
    uint8_t cause[BH_GROUP_LANES];
    uint8_t machine_mode[BH_GROUP_LANES];
} bh_core_group_t;

enum { BH_FFLAGS_MASK = 0x1F, BH_FRM_SHIFT = 5 };

/* What an instruction asks of memory. A load gets its word back in `data`. */
typedef struct {
    bh_access_t kind;
    uint32_t address, data, bytes, rank;
} bh_core_access_t;

typedef enum { BH_MEMORY_DONE, BH_MEMORY_WAIT, BH_MEMORY_UNMAPPED } bh_memory_answer_t;

/* One core and what surrounds it in this cycle. */
typedef struct {
    bh_core_group_t *group;
    uint32_t lane;
    bool is_cp;
    bool broadcast; /* The instruction came from a sequencer, not from memory. */
    uint32_t rank, size, memory_bytes;
    bh_shape_t shape;
    const bh_pe_kinds_t *pe_kinds;
    bh_memory_answer_t (*memory)(void *owner, bh_core_access_t *access);
    void *owner;
} bh_core_t;

/* One step of a running core. True if the instruction retired. */
bool bh_core_step(const bh_core_t *core, uint32_t word, uint32_t pace);

/* The last step of an instruction, in which it takes effect. True if it retired. */
bool bh_core_execute(const bh_core_t *core, const bh_instruction_t *instruction);

/* Obeys START, HALT, RESUME or RELEASE, and ignores other words. */
void bh_core_obey(const bh_core_t *core, const bh_bus_word_t *word);

uint32_t bh_core_peek(const bh_core_t *core, uint32_t which);

/* Takes a CP's task to the firmware; stops any other core. */
void bh_core_trap(const bh_core_t *core, bh_cause_t cause, uint32_t value);

static inline uint32_t bh_ballot_of(uint32_t address, uint8_t depth)
{
    return bh_ballot_bits((bh_ballot_t){.address = address, .shallowness = (uint8_t)~depth});
}
