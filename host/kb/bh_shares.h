/* How much of a distributed matrix each PE should take, and how long the busiest then works. */
#pragma once
#include "host/kb/bh_primitive.h"

/* A kind of box: its shape, and the frames per instruction on each of its levels. */
typedef struct {
    uint8_t levels, dimensions;
    uint8_t frames[BH_MAX_LEVELS];
} bh_speeds_t;

uint32_t bh_slowest_frames(const bh_speeds_t *speeds);
uint32_t bh_fastest_frames(const bh_speeds_t *speeds);

/* How many PEs like the slowest would work as fast as the box. */
double bh_capacity(const bh_speeds_t *speeds);

/* Takes a matrix with its lengths, element and grid, and fills in its shares, largest block and
 * pitch. `block` is the most indices that a place takes in a round; block-cyclic needs it, and
 * group-block chooses one for each axis if it is 0. */
void bh_shares_choose(bh_operand_t *matrix, const bh_speeds_t *speeds,
                      bh_distribution_t distribution, uint32_t block);

/* The most that any PE holds, each weighted by its frames over the slowest's. */
typedef struct {
    double rows, columns, cells;
} bh_busiest_t;

/* For an array in any layout. */
bh_busiest_t bh_busiest(const bh_operand_t *array, const bh_speeds_t *speeds);

/* The mean of the busiest's cells, as ever more of the first rows and columns are left out. */
double bh_busiest_trailing(const bh_operand_t *array, const bh_speeds_t *speeds);
