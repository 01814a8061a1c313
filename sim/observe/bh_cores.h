/* The state of every core and router, found once through an engine's `view` and then read in place.
 * It is true whenever the view is. Cores are numbered: the PEs by node, the level CPs, the upper
 * CP.
 */
#pragma once
#include "csim/core/bh_region.h"
#include "sim/bh_engine.h"
#include "sim/observe/bh_software.h"

typedef struct {
    uint32_t *pc;
    uint8_t *status, *progress, *depth, *fcsr, *cause, *machine_mode;
    bh_view_t registers, memory;
    bh_view_t firmware; /* Of a CP. The rest is a PE's. */
    const uint8_t *enrolled, *slot, *spare_slots, *fetching, *phase;
    const uint16_t *rank, *path;
    const bh_shape_t *shape;
    const uint32_t *outputs; /* A mask of the router's ports that carry a flit. */
    const uint32_t *retries; /* And of those whose flits it turns down. */
    bh_view_t output_flits;
} bh_core_state_t;

typedef struct bh_cores {
    bh_engine_t *engine;
    bh_software_t *software;
    uint32_t pes, count;
    bh_pe_kinds_t pe_kinds;
    bh_core_state_t *at;
    const uint8_t *bus_words[BH_MAX_LEVELS]; /* In each level's last row of stages. */
    uint32_t bus_word_bytes, command_register, code_register;
    const uint8_t *commands; /* Where the first context's command was; it shows a move. */
} bh_cores_t;

/* Borrows `engine` and `software`. Close *out even if this fails. */
BH_MUST_CHECK bh_status_t bh_cores_open(bh_cores_t *out, bh_engine_t *engine,
                                        bh_software_t *software, bh_error_t *err);
void bh_cores_close(bh_cores_t *cores);

/* For an engine that moves its state, as from the twin to the RTL, and for sub-tasks that come and
 * go. Cheap if nothing has moved. */
void bh_cores_follow(bh_cores_t *cores);

static inline bool bh_core_is_cp(const bh_cores_t *cores, uint32_t core)
{
    return core >= cores->pes;
}

static inline uint32_t *bh_word_of(bh_view_t view, uint32_t index)
{
    return (uint32_t *)(view.first + index * view.stride);
}

/* The slot whose instructions a PE follows in SIMD mode. */
static inline uint32_t bh_core_stream(const bh_core_state_t *pe)
{
    return bh_region_slot(*pe->path, *pe->slot, *pe->spare_slots);
}

/* The word of the core's own memories that holds `address`, or NULL. */
uint32_t *bh_core_word(const bh_cores_t *cores, uint32_t core, uint32_t address);

/* The instruction that the core would get for `pc`, from its memory or its sequencer. */
uint32_t bh_core_fetch(const bh_cores_t *cores, uint32_t core, uint32_t pc);

/* What the context that an enrolled PE listens to is doing. */
bh_command_t bh_core_command(const bh_cores_t *cores, uint32_t pe);

/* The PE that has `rank` in the partition of `pe`. */
uint32_t bh_core_of_rank(const bh_cores_t *cores, uint32_t pe, uint32_t rank);

/* The task that has this PE or runs on this CP, or NULL. */
bh_live_task_t *bh_core_task(const bh_cores_t *cores, uint32_t core);
uint32_t bh_task_core(const bh_cores_t *cores, const bh_live_task_t *task, uint32_t rank);

/* The file that the code at `pc` came from, or NULL. */
bh_binary_t *bh_core_binary(const bh_cores_t *cores, uint32_t core, uint32_t pc);

typedef struct {
    char text[16];
} bh_core_name_t;

/* "PE 5", by its node; "CP 0" or "upper CP". */
bh_core_name_t bh_core_name(const bh_cores_t *cores, uint32_t core);
