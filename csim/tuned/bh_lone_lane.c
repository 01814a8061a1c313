/* A scalar loop over decoded blocks, for MIMD lanes that each go their own way. */
#include "csim/core/bh_fpu.h"
#include "csim/core/bh_scalar.h"
#include "csim/tuned/bh_ahead.h"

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

static bool execute_on_plain_core(bh_crew_t *crew, uint32_t lane,
                                  const bh_instruction_t *instruction)
{
    const uint32_t offset =
        crew->cores->registers[instruction->rs1][lane] + instruction->immediate - BH_LOCAL_BASE;
    if (bh_sends(instruction) ||
        (instruction->op == BH_OP_STORE &&
         (offset >= crew->pe_bytes || !bh_undo_allows(crew->undo, crew->memory, offset / 4))))
        return false;
    bh_pe_place_t place = {crew->twin, crew->first_node + lane, NULL};
    const bh_core_t core = bh_pe_core(&place, false);
    bh_core_execute(&core, instruction);
    return !bh_vote_of(crew->cores->status[lane], 0, 0).attention;
}

/* Runs whole blocks while they fit *frames. Each instruction jumps straight to the next one's code,
 * which lets the host predict the two together. */
static bool run_whole_blocks(lane_t *self, bh_partition_t *partition, uint32_t *frames)
{
#define LABEL(name, meaning) [BH_OP_##name] = &&name,
    /* clang-format off */
    static const void *const labels[BH_OP_COUNT] = {
        BH_ALU_OPERATIONS(LABEL) BH_DIVISIONS(LABEL) BH_BRANCH_CONDITIONS(LABEL)
        [BH_OP_AUIPC] = &&auipc, [BH_OP_JAL] = &&jump, [BH_OP_JALR] = &&jump,
        [BH_OP_LOAD] = &&load, [BH_OP_STORE] = &&store, [BH_OP_FLOAT] = &&float_arithmetic,
        [BH_OP_ILLEGAL] = &&rare, [BH_OP_PUT ... BH_OP_COUNT - 1] = &&rare};
    /* clang-format on */
#undef LABEL
    bh_crew_t *crew = self->crew;
    const bh_instruction_t *const code = partition->code->instructions, *at = NULL;
    const bh_block_t *const blocks = partition->code->blocks, *block = NULL;
    const uint32_t lane = self->lane, pe_bytes = crew->pe_bytes, epoch = partition->epoch;
    uint32_t *const x = self->x, *const memory = &crew->memory[0][lane];
    uint32_t address = crew->cores->pc[lane] - BH_LOCAL_BASE, budget = *frames, retired_bytes = 0;

#define NEXT()                                                                                     \
    do {                                                                                           \
        x[0] = 0;                                                                                  \
        goto *labels[(++at)->op];                                                                  \
    } while (0)
#define ENTER(target)                                                                              \
    do {                                                                                           \
        address = (target);                                                                        \
        if (address >= pe_bytes || address % 4)                                                    \
            return false;                                                                          \
        block = &blocks[address / 4];                                                              \
        if (block->epoch != epoch && !bh_ahead_decode_block(partition, crew, address))             \
            return false;                                                                          \
        if (block->frames > budget)                                                                \
            goto done;                                                                             \
        budget -= block->frames;                                                                   \
        retired_bytes += block->end - address;                                                     \
        at = &code[address / 4];                                                                   \
        goto *labels[at->op];                                                                      \
    } while (0)

    ENTER(address);
#define X(name, meaning)                                                                           \
    name:                                                                                          \
    x[at->rd] = bh_compute(BH_OP_##name, x[at->rs1], x[at->rs2] + at->immediate);                  \
    NEXT();
    BH_ALU_OPERATIONS(X)
    BH_DIVISIONS(X)
#undef X
#define X(name, meaning)                                                                           \
    name:                                                                                          \
    if (bh_compute(BH_OP_##name, x[at->rs1], x[at->rs2]))                                          \
        ENTER(block->end - 4 + at->immediate);                                                     \
    ENTER(block->end);
    BH_BRANCH_CONDITIONS(X)
#undef X
auipc:
    x[at->rd] = BH_LOCAL_BASE + 4 * (uint32_t)(at - code) + at->immediate;
    NEXT();
jump:
    address = at->op == BH_OP_JAL ? block->end - 4 + at->immediate
                                  : (x[at->rs1] + at->immediate - BH_LOCAL_BASE) & ~1U;
    crew->cores->depth[lane] = bh_depth_after_jump(at, crew->cores->depth[lane]);
    x[at->rd] = BH_LOCAL_BASE + block->end;
    x[0] = 0;
    ENTER(address);
load:
    address = x[at->rs1] + at->immediate - BH_LOCAL_BASE;
    if (address >= pe_bytes || (address & (bh_access_bytes(at) - 1)))
        return false;
    if (at->funct3 == 2)
        x[at->rd] = memory[address / 4 * BH_ROW_WORDS];
    else
        x[at->rd] = bh_extend(at, address, memory[address / 4 * BH_ROW_WORDS]);
    NEXT();
store:
    address = x[at->rs1] + at->immediate - BH_LOCAL_BASE;
    if (address >= pe_bytes || (address & (bh_access_bytes(at) - 1)) ||
        !bh_undo_allows(crew->undo, crew->memory, address / 4))
        return false;
    bh_store(&memory[address / 4 * BH_ROW_WORDS], address, bh_access_bytes(at), x[at->rs2]);
    NEXT();
float_arithmetic:
    if (!compute_float(self, at))
        return false;
    NEXT();
rare:
    address = 4 * (uint32_t)(at - code);
    put_registers(self);
    crew->cores->pc[lane] = BH_LOCAL_BASE + address;
    if (!execute_on_plain_core(crew, lane, at))
        return false;
    take_registers(self);
    if (!bh_needs_vote(at->word))
        NEXT();
    /* Of the instructions that end a block, those that come here stop the core. */
    address += 4;
#undef NEXT
#undef ENTER
done:
    crew->cores->pc[lane] = BH_LOCAL_BASE + address;
    crew->retired += retired_bytes / 4;
    *frames = budget;
    return true;
}

bool bh_lone_lane_run(bh_partition_t *partition, bh_crew_t *crew, uint32_t lane, uint32_t *frames)
{
    const uint8_t *status = &crew->cores->status[lane];
    if (*status != BH_CORE_RUNNING)
        return true;
    lane_t self = {.crew = crew, .lane = lane};
    take_registers(&self);
    if (!run_whole_blocks(&self, partition, frames))
        return false;
    put_registers(&self);
    if (*status != BH_CORE_RUNNING)
        return true;

    /* What is left is the start of a block. */
    const bh_instruction_t *code =
        &partition->code->instructions[(crew->cores->pc[lane] - BH_LOCAL_BASE) / 4];
    const uint32_t count = bh_ahead_fitting(code, UINT32_MAX, frames);
    for (uint32_t i = 0; i < count; i++)
        if (!execute_on_plain_core(crew, lane, &code[i]))
            return false;
    crew->retired += count;
    return true;
}
