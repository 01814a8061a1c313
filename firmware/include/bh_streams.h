/* Regions: stretches of a kernel in which PEs take different arms, and each arm may have an
 * instruction stream of its own.
 *
 *     {
 *         BH_REGION(kind);
 *         switch (kind) { ... }
 *     }
 *
 * A region only decides from which bus slot a PE takes its instructions, and whom it meets at a
 * reduction. The PE still runs ordinary C. So no number of streams, no mode and no optimisation
 * changes a result; code that GCC moves out of an arm merely runs in another stream. */
#pragma once
#include "bh_kernel.h"

/* Puts this PE into an arm, numbered below BH_MAX_ARMS, until it leaves the enclosing block in any
 * way. There it waits for the others. All PEs of the partition, or of the outer arm, must enter.
 *
 * Arm n runs n streams on from the enclosing arm, counting round those that were granted. So leave
 * gaps for nested regions: arms 0 and 2, each with arms 0 and 1 inside, use four streams. */
#define BH_REGION(arm) BH_REGION_NUMBERED(arm, __COUNTER__)

#define BH_REGION_NUMBERED(arm, number) BH_REGION_GUARD(arm, number)
#define BH_REGION_GUARD(arm, number)                                                               \
    const unsigned bh_region_##number __attribute__((cleanup(bh_region_join))) = bh_region_fork(arm)

static inline __attribute__((always_inline)) unsigned bh_region_fork(unsigned arm)
{
    __asm__ volatile(".insn i CUSTOM_0, %1, x0, %0, 0"
                     :
                     : "r"(arm), "i"(BH_FUNCT3_FORK)
                     : "memory");
    return arm;
}

static inline __attribute__((always_inline)) void bh_region_join(const unsigned *arm)
{
    (void)arm;
    __asm__ volatile(".insn i CUSTOM_0, %0, x0, x0, %1"
                     :
                     : "i"(BH_FUNCT3_MEET), "i"(BH_OPERATION_JOIN)
                     : "memory");
}
