/* Where a PE stands among nested regions. Its path has a digit for each, the innermost lowest, so a
 * deeper path is a greater number. Twin of rtl/core/bh_region.sv. */
#pragma once
#include "base/bh_bits.h"
#include "bh_spec.h"

enum { BH_ARM_MASK = (1 << BH_ARM_BITS) - 1 };

/* Whom a PE meets: its own arm at a reduction, and all that are as deep at a join. */
static inline uint32_t bh_region_scope(uint32_t path, bh_operation_t operation)
{
    if (operation != BH_OPERATION_JOIN)
        return path;
    uint32_t scope = 0;
    for (; path; path >>= BH_ARM_BITS)
        scope = scope << BH_ARM_BITS | BH_ARM_MASK;
    return scope;
}

/* The slot whose instructions a PE follows. Arm n lies n streams on from the enclosing arm's,
 * counting round the partition's own slot and then its spare ones. */
static inline uint32_t bh_region_slot(uint32_t path, uint32_t own, uint32_t spare_slots)
{
    if (!path || !spare_slots)
        return own;
    uint32_t stream = 0;
    for (; path; path >>= BH_ARM_BITS)
        stream += (path & BH_ARM_MASK) - 1;
    stream %= (uint32_t)__builtin_popcount(spare_slots) + 1;
    return stream ? (uint32_t)__builtin_ctz(bh_spread_bits(1U << (stream - 1), spare_slots)) : own;
}
