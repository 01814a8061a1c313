/* What happens in one cycle, read off the state before and after it. The state is the same on every
 * engine, so this is too. */
#pragma once
#include "csim/core/bh_isa.h"
#include "sim/observe/bh_cores.h"

enum {
    BH_SEE_CPS = 1,
    BH_SEE_PES = 2,   /* This and the next need a watched engine. */
    BH_SEE_FLITS = 4, /* On links. A flit's start shows as a PE's step. */
};

typedef enum {
    BH_STEP_BUSY,    /* A long operation goes on. */
    BH_STEP_STALLED, /* A full queue, a device or an interrupt makes the core try again. */
    BH_STEP_RETIRED,
    BH_STEP_TRAPPED,
} bh_step_outcome_t;

/* A core's work on an instruction. */
typedef struct {
    uint32_t core, pc;
    bh_instruction_t instruction;
    bh_live_task_t *task; /* NULL in the firmware. */
    bh_access_t access;
    uint32_t address, bytes;
    uint32_t data;     /* What a store, put or add writes. */
    uint32_t receiver; /* The PE of a put or add. */
    uint32_t sp;
    /* Known after the cycle. */
    bh_step_outcome_t outcome;
    bool overflows; /* It moved sp below the stack's limit. */
} bh_step_t;

/* A flit on a link, or on its way into the memory of `from` if `to` is the same. */
typedef struct {
    uint32_t from, to;
    bh_flit_t flit;
    uint32_t port;
    bool fails; /* Known after the cycle: a damaged link will carry it again. */
} bh_hop_t;

typedef struct {
    bh_cores_t cores;
    uint64_t number;
    uint32_t seen;    /* BH_SEE_... */
    bh_step_t *steps; /* By core. */
    uint32_t step_count;
    bh_hop_t *hops; /* By node and port. */
    uint32_t hop_count;
    bh_bus_word_t words[BH_MAX_LEVELS]; /* What reaches each level's PEs. */
} bh_cycle_t;

/* Borrows `engine` and `software`. Close *out even if this fails. */
BH_MUST_CHECK bh_status_t bh_cycle_open(bh_cycle_t *out, bh_engine_t *engine,
                                        bh_software_t *software, bh_error_t *err);
void bh_cycle_close(bh_cycle_t *cycle);

/* Before the cycle, and again after any change to the state: lists what `seen` asks for. */
void bh_cycle_foresee(bh_cycle_t *cycle);

/* After it: finds how the steps came out, and notes a task's first stack overflow. */
void bh_cycle_conclude(bh_cycle_t *cycle);

/* Whether the instruction has a result for register rd. */
bool bh_writes_register(const bh_instruction_t *instruction);

static inline bool bh_is_branch(const bh_instruction_t *instruction)
{
    return instruction->op >= BH_OP_BEQ && instruction->op < BH_OP_AUIPC;
}

/* The file that the step's instruction came from, or NULL. */
static inline bh_binary_t *bh_step_binary(const bh_cycle_t *cycle, const bh_step_t *step)
{
    return step->task ? step->task->binary : bh_core_binary(&cycle->cores, step->core, step->pc);
}
