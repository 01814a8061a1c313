/* Costs by instruction, and how they are written in callgrind's format. */
#pragma once
#include <stdio.h>

#include "bh_spec.h"
#include "sim/observe/bh_binary.h"

/* All but the first are cycles of a core. */
typedef enum {
    BH_COST_INSTRUCTIONS,
    BH_COST_COMPUTE,
    BH_COST_MASKED,
    BH_COST_VOTE,
    BH_COST_NETWORK,
    BH_COST_BARRIER,
    BH_COST_CONTROL,
    BH_COST_KINDS
} bh_cost_kind_t;

enum { BH_PROFILED_WORDS = BH_CP_TASK_BYTES / 4 }; /* The largest memory that holds code. */

typedef struct bh_file_costs {
    struct bh_file_costs *next;
    bh_binary_t *binary; /* NULL for code from no file. */
    uint32_t base;
    uint64_t at[BH_PROFILED_WORDS][BH_COST_KINDS];
} bh_file_costs_t;

void bh_callgrind_write(FILE *out, const bh_file_costs_t *first);
