/* A box: a run of levels times a subcube. Routes between its PEs never leave it. */
#pragma once
#include "base/bh_bits.h"
#include "base/bh_machine.h"

typedef struct {
    uint32_t first_level, levels;
    uint32_t base;      /* The address bits that all members share; zero where they are free. */
    uint32_t free_mask; /* The address bits in which they differ. */
} bh_box_t;

static inline bh_box_t bh_box_whole(const bh_machine_t *machine)
{
    const bh_box_t whole = {0, machine->h, 0, (1U << bh_machine_dimensions(machine)) - 1};
    return whole;
}

static inline uint32_t bh_box_dimensions(bh_box_t box)
{
    return (uint32_t)__builtin_popcount(box.free_mask);
}

static inline uint32_t bh_box_size(bh_box_t box)
{
    return box.levels << bh_box_dimensions(box);
}

static inline bool bh_box_equal(bh_box_t a, bh_box_t b)
{
    return a.first_level == b.first_level && a.levels == b.levels && a.base == b.base &&
           a.free_mask == b.free_mask;
}

static inline bool bh_box_fits(bh_box_t box, const bh_machine_t *machine)
{
    return box.levels >= 1 && box.levels <= machine->h &&
           box.first_level <= machine->h - box.levels && !(box.base & box.free_mask) &&
           (box.base | box.free_mask) >> bh_machine_dimensions(machine) == 0;
}

static inline bool bh_box_shares_a_level(bh_box_t a, bh_box_t b)
{
    return a.first_level < b.first_level + b.levels && b.first_level < a.first_level + a.levels;
}

static inline bool bh_box_overlaps(bh_box_t a, bh_box_t b)
{
    return bh_box_shares_a_level(a, b) && !((a.base ^ b.base) & ~(a.free_mask | b.free_mask));
}

static inline bool bh_box_holds(bh_box_t box, const bh_machine_t *machine, uint32_t node)
{
    const uint32_t dimensions = bh_machine_dimensions(machine);
    const bh_box_t point = {node >> dimensions, 1, node & ((1U << dimensions) - 1), 0};
    return bh_box_overlaps(box, point);
}

/* The node that has `rank` in the box. */
static inline uint32_t bh_box_node(bh_box_t box, const bh_machine_t *machine, uint32_t rank)
{
    const uint32_t level = box.first_level + (rank >> bh_box_dimensions(box));
    return level << bh_machine_dimensions(machine) | box.base | bh_spread_bits(rank, box.free_mask);
}
