/* One lane's core, taken out of its group so that its registers lie side by side. Its status and
 * what rarely changes stay in the group. */
#pragma once
#include "csim/tuned/bh_crew.h"

enum { BH_DISCARDED = BH_REGISTERS }; /* Where results for x0 go. */

typedef struct {
    bh_crew_t *crew;
    uint64_t retired;
    uint32_t lane;
    uint32_t pc, fcsr;
    uint8_t depth;
    uint32_t x[BH_REGISTERS + 1];
} bh_lane_t;

/* The crew must be scattered. It gets the lane's count of instructions when the lane is put back.
 */
void bh_lane_take(bh_lane_t *out, bh_crew_t *crew, uint32_t lane);
void bh_lane_put_back(const bh_lane_t *self);

/* Executes an instruction on the plain core. Afterwards the group has all that a vote reads. */
void bh_lane_execute(bh_lane_t *self, const bh_instruction_t *instruction);

static inline bh_core_status_t bh_lane_status(const bh_lane_t *self)
{
    return self->crew->cores->status[self->lane];
}

/* Where in local memory a load or store would go. */
static inline uint32_t bh_lane_offset(const bh_lane_t *self, const bh_instruction_t *access)
{
    return self->x[access->rs1] + access->immediate - BH_LOCAL_BASE;
}
