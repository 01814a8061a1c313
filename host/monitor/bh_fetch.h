/* The cheapest way to get an array to where a task wants it. */
#pragma once
#include "host/monitor/bh_redistribution.h"
#include "host/monitor/bh_residency.h"

typedef enum { BH_FETCH_BY_DMA, BH_FETCH_BY_NETWORK, BH_FETCH_IN_PLACE } bh_fetch_kind_t;

typedef struct {
    bh_fetch_kind_t kind;
    double cycles;
    const bh_resident_t *source; /* Set by bh_fetch_resident, unless it is by DMA. */
} bh_fetch_t;

/* The cycles that loading an array, or unloading it, adds to a task. */
BH_MUST_CHECK bh_status_t bh_fetch_price_dma(double *out, const bh_planner_t *planner,
                                             const bh_operand_t *operand, bool unload,
                                             bh_error_t *err);

/* What even the smallest redistribution takes. */
BH_MUST_CHECK bh_status_t bh_fetch_least_move(double *out, const bh_planner_t *planner,
                                              bh_error_t *err);

/* Replaces *best if the array could come from `from` in fewer cycles. */
BH_MUST_CHECK bh_status_t bh_fetch_consider(bh_fetch_t *best, const bh_planner_t *planner,
                                            const bh_placed_t *from, const bh_placed_t *to,
                                            bh_error_t *err);

/* For an array as it lies now; `array` may be NULL. `loading` is what DMA takes to bring it from
 * system memory. With a NULL `to` it must come from there. */
BH_MUST_CHECK bh_status_t bh_fetch_resident(bh_fetch_t *out, const bh_planner_t *planner,
                                            const bh_residency_t *residency,
                                            const bh_cacheable_t *array, const bh_placed_t *to,
                                            double loading, bh_error_t *err);

/* Looks for a box of the site that holds `other` or lies in it. If there is none, *out is the
 * site's lowest box. */
bool bh_site_nests(bh_box_t *out, const bh_site_t *site, bh_box_t other);

static inline bh_box_t bh_site_box(const bh_site_t *site)
{
    return (bh_box_t){site->first_level, site->shape.levels, 0, (1U << site->shape.dimensions) - 1};
}

static inline bool bh_box_encloses(bh_box_t outer, bh_box_t inner)
{
    return outer.first_level <= inner.first_level &&
           outer.first_level + outer.levels >= inner.first_level + inner.levels &&
           !((inner.free_mask | (inner.base ^ outer.base)) & ~outer.free_mask);
}

/* The memory that a partition in the box has on each PE. */
static inline uint32_t bh_box_bytes(bh_box_t box, const bh_machine_t *machine)
{
    return bh_machine_least_bytes(machine, box.first_level, box.levels);
}
