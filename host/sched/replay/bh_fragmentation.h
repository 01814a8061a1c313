/* Internal fragmentation: how many PEs a request gets beyond those that it asks for. */
#pragma once
#include "host/sched/bh_job.h"

typedef enum {
    BH_PARTITION_CUBE,   /* A power of two, as on a hypercube. */
    BH_PARTITION_SUB_BH, /* The paper's: a box that is itself a banyan-hypercube. */
    BH_PARTITION_BOX,    /* Any box. */
    BH_PARTITION_KIND_COUNT,
} bh_partition_kind_t;

/* The size of the smallest such partition of `machine` that holds `request` PEs, or 0. */
uint32_t bh_smallest_partition(const bh_machine_t *machine, bh_partition_kind_t kind,
                               uint32_t request);
