/* The part of bh_vector.c that changes the set of active lanes. */
#pragma once
#include "csim/tuned/bh_vector.h"

static void write_back(bh_crew_t *crew, uint64_t registers)
{
    BH_FOR_EACH_BIT (number, registers) {
        const bh_vector_t *row = (const bh_vector_t *)crew->rows[number];
        const bh_vector_t value = bh_splat(crew->values[number]);
        bh_vector_t *own = (bh_vector_t *)crew->cores->registers[number];
        if (crew->rowless >> number & 1)
            BH_SET_ACTIVE(crew, own, v, value);
        else
            BH_SET_ACTIVE(crew, own, v, row[v]);
        crew->rows[number] = crew->cores->registers[number];
        crew->spare_of[number] = 0;
    }
    crew->written |= registers;
    crew->stale &= ~registers;
    crew->rowless &= ~registers;
    crew->borrowed &= ~registers;
}

static void flush(bh_crew_t *crew)
{
    write_back(crew, crew->stale);
    crew->free_spares = ~UINT64_C(1);
}

/* Finds which registers `lanes` are known to share. Lanes that part at a branch mostly meet again,
 * with their counters and pointers untouched. */
static void recall_shared(bh_crew_t *crew, bh_lanes_t lanes)
{
    bh_accord_t *accords = crew->accords;
    uint32_t count = crew->accord_count;
    for (uint32_t i = 0; i < BH_ACCORDS; i++)
        accords[i].shared &= ~crew->written;
    crew->written = 0;
    if (lanes & ~crew->active) {
        while (count && lanes & ~accords[count - 1].lanes)
            count--;
        crew->shared = count ? accords[count - 1].shared : 1; /* x0. */
        count -= count && lanes == accords[count - 1].lanes;
        crew->float_known = false;
    } else if (count < BH_ACCORDS) {
        accords[count++] = (bh_accord_t){crew->active, crew->shared};
    }
    crew->accord_count = count;
}

static void activate(bh_crew_t *crew, bh_lanes_t lanes)
{
    flush(crew);
    recall_shared(crew, lanes);
    const bh_vector_t bits = {1, 2, 4, 8, 16, 32, 64, 128};
    bh_vector_t *masks = (bh_vector_t *)crew->active_mask;
    uint32_t quarters = 0, count = 0;
    BH_FOR_EACH_QUARTER (first) {
        const uint32_t quarter = (uint32_t)(lanes >> first * BH_VECTOR_LANES);
        BH_FOR_EACH_IN_QUARTER (v, first) {
            const bh_vector_t own = bits << (v - first) * BH_VECTOR_LANES;
            masks[v] = UNSIGNED((bh_splat(quarter) & own) == own);
        }
        quarters |= (uint32_t)(quarter != 0) << first / BH_QUARTER_VECTORS;
        count += (uint32_t)__builtin_popcount(quarter);
    }
    crew->active = lanes;
    crew->active_quarters = quarters;
    crew->active_count = count;
}

static bool agree(const bh_crew_t *crew, const uint32_t *row, uint32_t *value)
{
    const uint32_t first = row[bh_first_lane(crew->active)];
    bh_vector_t differences = {0};
    BH_FOR_EACH_VECTOR (v, crew)
        differences |= (((const bh_vector_t *)row)[v] ^ first) & bh_active_masks(crew)[v];
    *value = first;
    return !bh_mask_bits(UNSIGNED(differences != 0));
}
