/* Makes an output whose length depends on the data: one that has `list: true` in primitive.yaml. */
#pragma once
#include "bh_collective.h"

/* Rank 0 calls this. A length above the list's bound tells the monitor that it overflowed. */
static inline void bh_list_set_length(const bh_operand_t *length, uint32_t rows)
{
    *(uint32_t *)bh_row(length, 0) = rows;
}

/* Joins each PE's `count` entries of `width` words, in order of rank, and sets the length. Every PE
 * must call it. The list is a vector or matrix of 4-byte elements, in a layout other than `cyclic`
 * and `replicated`. If it overflows no entry is read, so a PE may count more than it has kept. */
static inline void bh_list_gather(const bh_operand_t *list, const bh_operand_t *length,
                                  const void *entries, uint32_t count, uint32_t width)
{
    uint32_t total;
    const uint32_t before = bh_sum_before(count, &total);
    bh_list_set_length(length, total);
    if (total > list->rows * list->columns / width)
        return;
    const bh_block_t rows = {before, 0, count, width, 1};
    const bh_block_t run = {0, before * width, 1, count * width, 1};
    if (count)
        bh_put_rectangle(list, list->rows == 1 ? run : rows, entries, width);
    bh_barrier();
}
