/* How a task deals its distributed arrays to the PEs of its box. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

/* All zero is the alternative's default. */
typedef struct {
    uint32_t grid_rows, grid_columns;
    uint32_t distribution;
    uint32_t block;
    bool equal_shares;
} bh_dealing_t;
