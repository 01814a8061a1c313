/* The C twin of the RTL: the whole machine's state, and the plain path that steps it one cycle. */
#pragma once
#include "base/bh_system_memory.h"
#include "csim/control/bh_control.h"
#include "csim/core/bh_pe.h"
#include "csim/net/bh_link.h"

/* A PE's register for its partition's first level can name more levels than exist. */
enum { BH_NAMEABLE_LEVELS = 16 };

/* Some contexts with their PEs, their routers and their traffic. The plain path normally steps them
 * all; the tuned path takes contexts out, and has them stepped alone when it hands them back. */
typedef struct {
    uint8_t slots[BH_NAMEABLE_LEVELS]; /* For each CP, a mask of its contexts. */
    bh_in_flight_t *in_flight;
    bh_router_set_t *busy_routers;
} bh_scope_t;

struct bh_twin {
    bh_machine_t machine;
    bh_straps_t straps;
    bh_pe_kinds_t pe_kinds;
    bh_bus_shape_t bus;
    uint64_t cycle;
    uint8_t turn;

    bh_core_group_t *pe_cores;
    bh_group_memory_t *pe_memories;
    bh_pe_t *pes;
    bh_router_t *routers;
    bh_links_t *links;
    bh_path_table_t *paths;
    bh_noise_t noise;
    bool network_has_extras; /* Link checks, test ports, dead links or path tables. */
    bh_crossbar_t crossbar;
    bh_system_memory_t system_memory;

    bh_scope_t plain;
    bh_router_set_t busy_routers;
    uint64_t retired[BH_NAMEABLE_LEVELS][BH_MAX_SLOTS]; /* PE instructions, by CP and slot. */
    uint64_t (*link_flits)[BH_ROUTER_PORTS];            /* As in bh_engine_options_t. */

    bh_core_group_t cp_cores;
    bh_upper_control_t upper;
    bh_level_control_t levels[BH_MAX_LEVELS];
};

/* A machine just after reset, or NULL if the host has no room. `machine` must have been checked. */
bh_twin_t *bh_twin_create(const bh_machine_t *machine);
void bh_twin_destroy(bh_twin_t *twin);

size_t bh_twin_in_flight_bytes(const bh_twin_t *twin);

static inline uint32_t *bh_pe_word(const bh_twin_t *twin, uint32_t node, uint32_t index)
{
    return &twin->pe_memories[node / BH_GROUP_LANES][index][node % BH_GROUP_LANES];
}

static inline void bh_twin_set_clock(bh_twin_t *twin, uint64_t cycle)
{
    twin->cycle = cycle;
    twin->turn = (uint8_t)(cycle % twin->straps.slots);
}

/* One cycle of the CPs and of the plain scope. */
void bh_twin_step(bh_twin_t *twin, bh_request_t monitor_request);

/* One cycle of a scope alone, with no CP and no clock. */
void bh_twin_step_scope(bh_twin_t *twin, const bh_scope_t *scope, uint32_t turn);

/* Whether bh_twin_step would change nothing but the clock, were the monitor silent. */
bool bh_twin_is_asleep(const bh_twin_t *twin);
