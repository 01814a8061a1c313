/* What every decision about a task depends on: the machine, its kinds of box, and the user's
 * wishes.
 */
#pragma once
#include "host/kb/bh_kb.h"
#include "host/monitor/bh_dealing.h"
#include "host/sched/bh_scheduler.h"

/* Where the user overrules the scheduler. All zero leaves it free. */
typedef struct {
    bool has_network, has_mode;
    bh_network_t network;
    bh_mode_t mode;
    uint32_t pes;
    uint32_t first_level, levels; /* Of every box. */
    uint32_t most_streams;
    bh_dealing_t dealing;
} bh_overrides_t;

/* A kind of box. All boxes of a site have one shape, the same speeds in the same order and the same
 * memory, so a task fits them and runs in them alike. Equal levels give each shape one site. */
typedef struct {
    bh_box_shape_t shape;
    uint32_t first_level;  /* Of its lowest box. */
    uint32_t first_levels; /* A mask of where its boxes begin. */
    bool is_only;          /* Of its shape. */
} bh_site_t;

enum { BH_MAX_SITES = BH_MAX_BOX_SHAPES * (BH_MAX_LEVELS + 1) / 2 };

typedef struct {
    bh_machine_t machine;
    bh_kb_t *kb;
    bh_overrides_t overrides;
    bool may_spread; /* A call that fits may still be cut into passes that run side by side. */
    bh_site_t sites[BH_MAX_SITES]; /* Smallest first. */
    size_t site_count;
    struct bh_menus *menus; /* Borrowed. Only the planning of tuned tasks needs it. */
} bh_planner_t;

/* Lists the sites that an allocator offers. The machine and the overrides must be set. */
void bh_planner_find_sites(bh_planner_t *planner, bh_allocator_kind_t allocator);

/* Whether it is all the same on which level a task runs. */
static inline bool bh_levels_are_alike(const bh_planner_t *planner)
{
    return planner->sites->is_only;
}

/* Whether the user lets a task run on the PEs of such a box. */
bool bh_overrides_allow(const bh_overrides_t *overrides, bh_box_shape_t shape,
                        uint32_t first_level);
