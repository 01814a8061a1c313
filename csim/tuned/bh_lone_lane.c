/* A scalar loop over decoded blocks, for MIMD lanes that each go their own way. */
#include "csim/core/bh_fpu.h"
#include "csim/core/bh_scalar.h"
#include "csim/tuned/bh_ahead.h"

/* What a step can be, beside arithmetic and branches. Words have their own, being commonest. */
/* clang-format off */
#define OTHER_STEPS(X)                                                                             \
    X(ADD_IMMEDIATE, ) X(AUIPC, ) X(JUMP, ) X(LOAD_WORD, ) X(LOAD, ) X(STORE_WORD, ) X(STORE, )    \
    X(FLOAT, ) X(RARE, )
/* clang-format on */
#define STEPS(X) BH_ALU_OPERATIONS(X) BH_DIVISIONS(X) BH_BRANCH_CONDITIONS(X) OTHER_STEPS(X)

#define X(name, meaning) STEP_##name,
typedef enum { STEPS(X) STEP_COUNT } step_kind_t;
#undef X

/* An indirect jump costs more than most instructions. So every step's code has more entrances, each
 * of which first does one of these. */
typedef enum { ALONE, AFTER_ADD, AFTER_SHIFT, AFTER_LOAD, ENTRANCES } entrance_t;

enum { DISCARDED = BH_REGISTERS, LANES_PER_CACHE_LINE = 16 };

typedef struct {
    bh_crew_t *crew;
    uint32_t lane;
    uint32_t x[BH_REGISTERS + 1]; /* Side by side, which in the cores they are not. */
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
    x[instruction->rd ? instruction->rd : DISCARDED] = fpu.result;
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

static step_kind_t kind_of(const bh_instruction_t *instruction)
{
    const bool is_word = instruction->funct3 == 2;
    if (instruction->op == BH_OP_ADD && instruction->rs2 == 0)
        return STEP_ADD_IMMEDIATE;
    switch (instruction->op) {
#define X(name, meaning)                                                                           \
    case BH_OP_##name: return STEP_##name;
        BH_ALU_OPERATIONS(X)
        BH_DIVISIONS(X)
        BH_BRANCH_CONDITIONS(X)
#undef X
    case BH_OP_AUIPC: return STEP_AUIPC;
    case BH_OP_JAL:
    case BH_OP_JALR: return STEP_JUMP;
    case BH_OP_LOAD: return is_word ? STEP_LOAD_WORD : STEP_LOAD;
    case BH_OP_STORE: return is_word ? STEP_STORE_WORD : STEP_STORE;
    case BH_OP_FLOAT: return STEP_FLOAT;
    default: return STEP_RARE;
    }
}

typedef const void *const labels_t[STEP_COUNT][ENTRANCES];

static const void *label_of(const bh_instruction_t *instruction, labels_t labels)
{
    switch (kind_of(instruction)) {
    case STEP_ADD:
    case STEP_ADD_IMMEDIATE: return labels[kind_of(instruction + 1)][AFTER_ADD];
    case STEP_SLL: return labels[kind_of(instruction + 1)][AFTER_SHIFT];
    case STEP_LOAD_WORD: return labels[kind_of(instruction + 1)][AFTER_LOAD];
    default: return labels[kind_of(instruction)][ALONE];
    }
}

/* Makes the steps of the block at `start`. It refuses one whose branch could trap. */
static bool make_steps(bh_partition_t *partition, const bh_crew_t *crew, uint32_t start,
                       labels_t labels)
{
    bh_decoded_code_t *code = partition->code;
    if (!bh_ahead_decode_block(partition, crew, start))
        return false;
    const uint32_t end = code->blocks[start / 4].end / 4;
    code->step_end = end > code->step_end ? end : code->step_end;
    uint32_t frames = 0;
    for (uint32_t index = end; index-- > start / 4;) {
        const bh_instruction_t *instruction = &code->instructions[index];
        uint32_t immediate = instruction->immediate;
        if (instruction->op >= BH_OP_BEQ && instruction->op <= BH_OP_BGEU) {
            if (4 * index + immediate >= crew->pe_bytes || immediate % 4)
                return false;
            immediate = (uint32_t)((int32_t)immediate / 4);
        } else if (instruction->op == BH_OP_LOAD || instruction->op == BH_OP_STORE) {
            immediate -= BH_LOCAL_BASE;
        }
        frames += bh_frames(instruction->word);
        code->steps[index] = (bh_step_t){.label = label_of(instruction, labels),
                                         .immediate = immediate,
                                         .frames = frames,
                                         .instructions = end - index,
                                         .rd = instruction->rd ? instruction->rd : DISCARDED,
                                         .rs1 = instruction->rs1,
                                         .rs2 = instruction->rs2};
    }
    return true;
}

/* Runs whole blocks while they fit *frames. Each step jumps straight to the next one's code, which
 * lets the host predict the two together. */
static bool run_whole_blocks(lane_t *self, bh_partition_t *partition, uint32_t *frames)
{
#define X(name, meaning) {&&name, &&name##_AFTER_ADD, &&name##_AFTER_SHIFT, &&name##_AFTER_LOAD},
    static labels_t labels = {STEPS(X)};
#undef X
    bh_crew_t *crew = self->crew;
    const bh_instruction_t *const code = partition->code->instructions;
    const bh_step_t *const steps = partition->code->steps;
    const uint32_t lane = self->lane, pe_bytes = crew->pe_bytes;
    bh_undo_t *const undo = crew->undo;
    uint32_t *const x = self->x, *const memory = &crew->memory[0][lane];
    const bh_step_t *at = &steps[(crew->cores->pc[lane] - BH_LOCAL_BASE) / 4];
    uint32_t address, budget = *frames, retired = 0;

#define HERE (4 * (uint32_t)(at - steps))
#define INSTRUCTION (&code[at - steps])
#define WORD memory[(size_t)(address / 4) * BH_ROW_WORDS]
#define NEXT() goto *(++at)->label
/* A step that has not been made has no frames, which here counts as too many. */
#define ENTER(target)                                                                              \
    do {                                                                                           \
        at = (target);                                                                             \
        if (__builtin_expect(at->frames - 1 >= budget, 0))                                         \
            goto unmade_or_too_long;                                                               \
        budget -= at->frames;                                                                      \
        retired += at->instructions;                                                               \
        goto * at->label;                                                                          \
    } while (0)
#define REACH(bytes)                                                                               \
    do {                                                                                           \
        address = x[at->rs1] + at->immediate;                                                      \
        if (address >= pe_bytes || address % (bytes))                                              \
            return false;                                                                          \
    } while (0)
#define COMPUTE(op) x[at->rd] = bh_compute(op, x[at->rs1], x[at->rs2] + at->immediate)
/* clang-format off */
#define STEP(name)                                                                                 \
    name##_AFTER_LOAD:  REACH(4); x[at->rd] = WORD; at++; goto name;                               \
    name##_AFTER_SHIFT: COMPUTE(BH_OP_SLL);         at++; goto name;                               \
    name##_AFTER_ADD:   COMPUTE(BH_OP_ADD);         at++;                                          \
    name:
    /* clang-format on */

enter:
    ENTER(at);
#define X(name, meaning)                                                                           \
    STEP(name)                                                                                     \
    COMPUTE(BH_OP_##name);                                                                         \
    NEXT();
    BH_ALU_OPERATIONS(X)
    BH_DIVISIONS(X)
#undef X
#define X(name, meaning)                                                                           \
    STEP(name)                                                                                     \
    if (bh_compute(BH_OP_##name, x[at->rs1], x[at->rs2]))                                          \
        ENTER(at + (int32_t)at->immediate);                                                        \
    ENTER(at + 1);
    BH_BRANCH_CONDITIONS(X)
#undef X

    STEP(ADD_IMMEDIATE)
    x[at->rd] = bh_compute(BH_OP_ADD, x[at->rs1], at->immediate);
    NEXT();

    STEP(AUIPC)
    x[at->rd] = BH_LOCAL_BASE + HERE + at->immediate;
    NEXT();

    STEP(JUMP)
    address = at->immediate + (INSTRUCTION->op == BH_OP_JAL ? HERE : x[at->rs1] - BH_LOCAL_BASE);
    if (address >= pe_bytes || address & 2)
        return false;
    crew->cores->depth[lane] = bh_depth_after_jump(INSTRUCTION, crew->cores->depth[lane]);
    x[at->rd] = BH_LOCAL_BASE + HERE + 4;
    ENTER(&steps[address / 4]);

    STEP(LOAD_WORD)
    REACH(4);
    x[at->rd] = WORD;
    NEXT();

    STEP(LOAD)
    REACH(bh_access_bytes(INSTRUCTION));
    x[at->rd] = bh_extend(INSTRUCTION, address, WORD);
    NEXT();

    STEP(STORE_WORD)
    REACH(4);
    if (!bh_undo_allows(undo, crew->memory, address / 4))
        return false;
    WORD = x[at->rs2];
    NEXT();

    STEP(STORE)
    REACH(bh_access_bytes(INSTRUCTION));
    if (!bh_undo_allows(undo, crew->memory, address / 4))
        return false;
    bh_store(&WORD, address, bh_access_bytes(INSTRUCTION), x[at->rs2]);
    NEXT();

    STEP(FLOAT)
    if (!compute_float(self, INSTRUCTION))
        return false;
    NEXT();

    STEP(RARE)
    put_registers(self);
    crew->cores->pc[lane] = BH_LOCAL_BASE + HERE;
    if (!execute_on_plain_core(crew, lane, INSTRUCTION))
        return false;
    take_registers(self);
    if (!bh_needs_vote(INSTRUCTION->word))
        NEXT();
    /* Of the instructions that end a block, those that come here stop the core. */
    at++;
    goto done;

unmade_or_too_long:
    if (at->frames == 0) {
        if (!make_steps(partition, crew, HERE, labels))
            return false;
        goto enter;
    }
done:
    crew->cores->pc[lane] = BH_LOCAL_BASE + HERE;
    crew->retired += retired;
    *frames = budget;
    return true;
#undef HERE
#undef INSTRUCTION
#undef WORD
#undef NEXT
#undef ENTER
#undef REACH
#undef COMPUTE
#undef STEP
}

/* What the lanes before have written, this one and its neighbours will probably use. */
static void prefetch_written_rows(const bh_crew_t *crew, uint32_t lane)
{
    for (uint32_t i = 0; i < crew->undo->row_count; i++)
        __builtin_prefetch(&crew->memory[crew->undo->indices[i]][lane]);
}

bool bh_lone_lane_run(bh_partition_t *partition, bh_crew_t *crew, uint32_t lane, uint32_t *frames)
{
    const uint8_t *status = &crew->cores->status[lane];
    if (*status != BH_CORE_RUNNING)
        return true;
    lane_t self = {.crew = crew, .lane = lane};
    take_registers(&self);
    if (lane % LANES_PER_CACHE_LINE == 0)
        prefetch_written_rows(crew, lane);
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
