/* Lends a partition more bus slots, for further instruction streams. A slot is spare if it is free
 * on all the partition's levels and nobody is likely to miss it: where other partitions could still
 * start on those levels, one slot stays free for each waiting job, and at least one. */
#pragma once
#include "host/sched/bh_allocator.h"

/* Gives a mask of at most `wanted` slots, which `partition`, one of the allocator's, then holds. */
uint32_t bh_spare_slots_grant(bh_allocator_t *allocator, bh_partition_t *partition, uint32_t wanted,
                              size_t waiting_jobs);
