#include "csim/tuned/bh_lane.h"

static void take_position(bh_lane_t *self)
{
    const bh_core_group_t *cores = self->crew->cores;
    self->pc = cores->pc[self->lane];
    self->fcsr = cores->fcsr[self->lane];
    self->depth = cores->depth[self->lane];
}

static void put_position(const bh_lane_t *self)
{
    bh_core_group_t *cores = self->crew->cores;
    cores->pc[self->lane] = self->pc;
    cores->fcsr[self->lane] = self->fcsr;
    cores->depth[self->lane] = self->depth;
}

void bh_lane_take(bh_lane_t *out, bh_crew_t *crew, uint32_t lane)
{
    out->crew = crew;
    out->lane = lane;
    out->retired = 0;
    take_position(out);
    for (uint32_t number = 0; number < BH_REGISTERS; number++)
        out->x[number] = crew->cores->registers[number][lane];
}

void bh_lane_put_back(const bh_lane_t *self)
{
    put_position(self);
    for (uint32_t number = 1; number < BH_REGISTERS; number++)
        self->crew->cores->registers[number][self->lane] = self->x[number];
    self->crew->retired += self->retired;
}

void bh_lane_execute(bh_lane_t *self, const bh_instruction_t *instruction)
{
    bh_crew_t *crew = self->crew;
    const uint8_t used[] = {
        instruction->rd, instruction->rs1, instruction->rs2, instruction->rs3, BH_A0, BH_A7};
    for (size_t i = 0; i < sizeof used; i++)
        crew->cores->registers[used[i]][self->lane] = self->x[used[i]];
    put_position(self);

    bh_pe_place_t place = {crew->twin, crew->first_node + self->lane, crew->busy_routers};
    const bh_core_t core = bh_pe_core(&place, false);
    self->retired += bh_core_execute(&core, instruction);

    take_position(self);
    self->x[instruction->rd] = crew->cores->registers[instruction->rd][self->lane];
}
