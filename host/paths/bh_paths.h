/* The path tables of all routers of a machine: made as its routing says, and checked. */
#pragma once
#include <stdio.h>

#include "base/bh_machine.h"

typedef struct {
    uint8_t ports[BH_PATH_ENTRIES][BH_PATH_ENTRIES]; /* By node and destination; 0 for the rule. */
} bh_paths_t;

extern const char *const bh_routing_names[];

/* The port that the router of `node` takes. `paths` may be NULL, for the rule alone. */
static inline uint32_t bh_paths_route(const bh_paths_t *paths, const bh_machine_t *machine,
                                      uint32_t node, uint32_t destination)
{
    return bh_route_by_table(paths ? paths->ports[node] : NULL, bh_machine_dimensions(machine),
                             bh_machine_digit_bits(machine), node, destination);
}

/* Gives tables that have passed bh_paths_check, or NULL for BH_ROUTING_RULE. The caller frees *out.
 */
BH_MUST_CHECK bh_status_t bh_paths_create(bh_paths_t **out, const bh_machine_t *machine,
                                          bh_error_t *err);

/* For a machine that has just been read: fails if its tables would be refused. Detours that cannot
 * be had are no error, but leave the machine with the rule. */
BH_MUST_CHECK bh_status_t bh_paths_settle(bh_machine_t *machine, bh_error_t *err);

typedef struct {
    uint32_t max_hops;
    double mean_hops;      /* Over all pairs of different nodes. */
    uint32_t max_routes;   /* That share one direction of one link. */
    uint64_t dependencies; /* Edges of the channel dependency graph. */
    bool has_cycle;        /* In that graph; it passes only if the machine may deadlock. */
    bh_error_t cycle;      /* Describes it. */
} bh_path_figures_t;

/* Follows every route as the routers would. Fails if one loops or meets a dead link, or if the
 * channels could wait for each other in a circle. `paths` and `figures` may be NULL. */
BH_MUST_CHECK bh_status_t bh_paths_check(const bh_paths_t *paths, const bh_machine_t *machine,
                                         bh_path_figures_t *figures, bh_error_t *err);

/* The rest fill or spell tables, for a machine of at most BH_PATH_ENTRIES nodes. */

/* Fails if the dead links cut the machine in two. */
BH_MUST_CHECK bh_status_t bh_paths_find_detours(bh_paths_t *paths, const bh_machine_t *machine,
                                                bh_error_t *err);

/* `paths` starts as zeros. */
BH_MUST_CHECK bh_status_t bh_paths_read(bh_paths_t *paths, const bh_machine_t *machine,
                                        bh_error_t *err);
void bh_paths_write(const bh_paths_t *paths, const bh_machine_t *machine, FILE *stream);
