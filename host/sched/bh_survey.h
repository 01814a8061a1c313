/* Finds, for every shape at once, the box that will be free soonest.
 *
 * It halves the address space again and again, and enters only the blocks that are partly taken,
 * so its cost follows the number of partitions and not the size of the machine. A box with a dead
 * PE or link is never free. */
#pragma once
#include "host/sched/bh_job.h"
#include "host/sched/bh_sched_options.h"

/* Something in the way. */
typedef struct {
    bh_box_t box;
    uint32_t slots; /* A mask of those that it holds. */
    double wait;    /* Until it is gone; above 0. */
} bh_obstacle_t;

/* The best place for one shape. */
typedef struct {
    double wait;          /* For its PEs and a slot: 0 if free now, infinite if there is none. */
    uint32_t room;        /* PEs in the free space around it. Less is a tighter fit. */
    double room_lifetime; /* Until that space could merge with the block beside it. */
    uint32_t first_level, base;
} bh_spot_t;

typedef struct {
    bh_spot_t by_shape[BH_MAX_LEVELS][BH_NODE_BITS + 1]; /* By levels less one, then dimensions. */
} bh_spots_t;

typedef struct {
    bool tells_levels_apart; /* Set this first. Without it, `from_level` is not filled in. */
    bh_spots_t anywhere, from_level[BH_MAX_LEVELS];
    double slot_wait[BH_MAX_LEVELS][BH_MAX_SLOTS];
    uint32_t slots;
} bh_survey_t;

/* Reorders `obstacles`. */
void bh_survey_take(bh_survey_t *survey, const bh_machine_t *machine,
                    const bh_sched_options_t *options, bh_obstacle_t *obstacles, size_t count);

/* The best place that begins on a level of the mask, or on any if that is 0. */
const bh_spot_t *bh_survey_spot(const bh_survey_t *survey, bh_box_shape_t shape,
                                uint32_t first_levels);

/* The delay until one slot is free on all of these levels, and that slot. */
double bh_survey_slot(const bh_survey_t *survey, uint32_t first_level, uint32_t levels,
                      uint32_t *slot);
