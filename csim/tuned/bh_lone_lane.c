/* A scalar loop over decoded blocks, for MIMD lanes that each go their own way. */
#include "csim/core/bh_fpu.h"
#include "csim/core/bh_scalar.h"
#include "csim/tuned/bh_ahead.h"

enum { GIVE_UP = UINT32_MAX }; /* In place of an address. */

typedef struct {
    bh_crew_t *crew;
    uint32_t lane;
    uint32_t x[BH_REGISTERS]; /* Side by side, which in the cores they are not. */
} lane_t;

static void take_registers(lane_t *self)
{
    for (uint32_t number = 0; number < BH_REGISTERS; number++)
        self->x[number] = self->crew->cores->registers[number][self->lane];
}

static void put_registers(const lane_t *self)
{
    for (uint32_t number = 1; number < BH_REGISTERS; number++)
        self->crew->cores->registers[number][self->lane] = self->x[number];
}

static bool compute_float(lane_t *self, const bh_instruction_t *instruction)
{
    uint32_t *fcsr = &self->crew->cores->fcsr[self->lane], *x = self->x;
    const bh_fpu_result_t fpu =
        bh_fpu_execute(instruction->word, *fcsr >> BH_FRM_SHIFT, x[instruction->rs1],
                       x[instruction->rs2], x[instruction->rs3], x[instruction->rs1]);
    *fcsr |= fpu.flags;
    x[instruction->rd] = fpu.result;
    return fpu.legal;
}

/* For what is rare and touches no memory. */
static bool execute_on_plain_core(lane_t *self, const bh_instruction_t *instruction,
                                  uint32_t address)
{
    bh_crew_t *crew = self->crew;
    bh_pe_place_t place = {crew->twin, crew->first_node + self->lane, NULL};
    const bh_core_t core = bh_pe_core(&place, false);
    put_registers(self);
    crew->cores->pc[self->lane] = BH_LOCAL_BASE + address;
    bh_core_execute(&core, instruction);
    take_registers(self);
    return !bh_vote_of(crew->cores->status[self->lane], 0, 0).attention;
}

/* Executes from `address` up to `end`, and gives the next address. */
static inline uint32_t run_block(lane_t *self, const bh_instruction_t *code, uint32_t address,
                                 uint32_t end)
{
    bh_crew_t *crew = self->crew;
    const uint32_t lane = self->lane, pe_bytes = crew->pe_bytes;
    bh_memory_row_t *memory = crew->memory;
    uint32_t *x = self->x;
    for (const bh_instruction_t *at = &code[address / 4]; at != &code[end / 4]; at++) {
        const uint32_t a = x[at->rs1], offset = a + at->immediate - BH_LOCAL_BASE;
        switch (at->op) {
#define X(name, meaning)                                                                           \
    case BH_OP_##name: x[at->rd] = bh_compute(BH_OP_##name, a, x[at->rs2] + at->immediate); break;
            BH_ALU_OPERATIONS(X)
            BH_DIVISIONS(X)
#undef X
#define X(name, meaning)                                                                           \
    case BH_OP_##name:                                                                             \
        return bh_compute(BH_OP_##name, a, x[at->rs2]) ? end - 4 + at->immediate : end;
            BH_BRANCH_CONDITIONS(X)
#undef X
        case BH_OP_JAL:
        case BH_OP_JALR:
            crew->cores->depth[lane] = bh_depth_after_jump(at, crew->cores->depth[lane]);
            x[at->rd] = BH_LOCAL_BASE + end;
            x[0] = 0;
            return at->op == BH_OP_JAL ? end - 4 + at->immediate : offset & ~1U;
        case BH_OP_LOAD:
            if (offset >= pe_bytes || (offset & (bh_access_bytes(at) - 1)))
                return GIVE_UP;
            x[at->rd] = at->funct3 == 2 ? memory[offset / 4][lane]
                                        : bh_extend(at, offset, memory[offset / 4][lane]);
            break;
        case BH_OP_STORE:
            if (offset >= pe_bytes || (offset & (bh_access_bytes(at) - 1)) ||
                !bh_undo_allows(crew->undo, memory, offset / 4))
                return GIVE_UP;
            bh_store(&memory[offset / 4][lane], offset, bh_access_bytes(at), x[at->rs2]);
            break;
        case BH_OP_FLOAT:
            if (!compute_float(self, at))
                return GIVE_UP;
            break;
        case BH_OP_PUT:
        case BH_OP_REMOTE_ADD: return GIVE_UP;
        default:
            if (!execute_on_plain_core(self, at, 4 * (uint32_t)(at - code)))
                return GIVE_UP;
        }
        x[0] = 0;
    }
    return end;
}

bool bh_lone_lane_run(bh_partition_t *partition, bh_crew_t *crew, uint32_t lane, uint32_t *frames)
{
    const bh_instruction_t *code = partition->code->instructions;
    const uint8_t *status = &crew->cores->status[lane];
    if (*status != BH_CORE_RUNNING)
        return true;
    lane_t self = {.crew = crew, .lane = lane};
    take_registers(&self);
    uint32_t address = crew->cores->pc[lane] - BH_LOCAL_BASE, budget = *frames, retired_bytes = 0;
    for (bool whole = true; whole && *status == BH_CORE_RUNNING;) {
        const bh_block_t *block = bh_ahead_block(partition, crew, address);
        if (!block)
            return false;
        uint32_t end = block->end;
        whole = block->frames <= budget;
        if (whole) {
            budget -= block->frames;
        } else {
            uint32_t left = budget; /* So that `budget` can stay in a register. */
            end = address + 4 * bh_ahead_fitting(&code[address / 4], (end - address) / 4, &left);
            budget = left;
        }
        retired_bytes += end - address;
        address = run_block(&self, code, address, end);
        if (address >= crew->pe_bytes || address % 4)
            return false;
    }
    put_registers(&self);
    crew->cores->pc[lane] = BH_LOCAL_BASE + address;
    crew->retired += retired_bytes / 4;
    *frames = budget;
    return true;
}
