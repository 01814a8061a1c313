/* A scalar loop over decoded blocks, for MIMD lanes that each go their own way. It is compiled once
 * for each way of taking a lane's work back, so the file that includes it first defines:
 *
 *   watch_t                          what the next two need
 *   note_load(watch, index)          called for each word that is read
 *   allow_store(watch, index, word)  called before *word is written; false refuses the store */
#pragma once
#include "csim/core/bh_fpu.h"
#include "csim/core/bh_scalar.h"
#include "csim/tuned/bh_ahead.h"
#include "csim/tuned/bh_quick_float.h"

/* What a step can be, beside arithmetic and branches. Words have their own, being commonest. */
/* clang-format off */
#define OTHER_STEPS(X)                                                                             \
    X(ADD_IMMEDIATE, ) X(AUIPC, ) X(JUMP, ) X(LOAD_WORD, ) X(LOAD, ) X(STORE_WORD, ) X(STORE, )    \
    X(FLOAT_SUM, ) X(FLOAT_PRODUCT, ) X(FLOAT_FUSED, ) X(FLOAT, ) X(RARE, )
/* clang-format on */
#define STEPS(X) BH_ALU_OPERATIONS(X) BH_DIVISIONS(X) BH_BRANCH_CONDITIONS(X) OTHER_STEPS(X)

#define X(name, meaning) STEP_##name,
typedef enum { STEPS(X) STEP_COUNT } step_kind_t;
#undef X

/* An indirect jump costs more than most instructions. So every step's code has more entrances, each
 * of which first does one of these. */
typedef enum { ALONE, AFTER_ADD, AFTER_SHIFT, AFTER_LOAD, ENTRANCES } entrance_t;

/* Why the loop stopped. Nothing has been done of the instruction at the lane's pc. */
typedef enum {
    OUT_OF_FRAMES, /* Its block does not fit. */
    AT_RARE_STEP,  /* It is for the plain core, and its frames are left. */
    REFUSED,       /* It may trap, was not allowed, or its block cannot be decoded. */
} stop_t;

static bool compute_float(bh_lane_t *self, const bh_instruction_t *instruction)
{
    uint32_t *x = self->x;
    const bh_fpu_result_t fpu =
        bh_fpu_execute(instruction->word, self->fcsr >> BH_FRM_SHIFT, x[instruction->rs1],
                       x[instruction->rs2], x[instruction->rs3], x[instruction->rs1]);
    if (fpu.legal) {
        self->fcsr |= fpu.flags;
        x[instruction->rd ? instruction->rd : BH_DISCARDED] = fpu.result;
    }
    return fpu.legal;
}

static step_kind_t kind_of(const bh_instruction_t *instruction)
{
    static const step_kind_t float_steps[] = {[BH_QUICK_NONE] = STEP_FLOAT,
                                              [BH_QUICK_SUM] = STEP_FLOAT_SUM,
                                              [BH_QUICK_PRODUCT] = STEP_FLOAT_PRODUCT,
                                              [BH_QUICK_FUSED] = STEP_FLOAT_FUSED};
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
    case BH_OP_FLOAT: return float_steps[bh_quick_operation(instruction->word)];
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
        } else if (instruction->op == BH_OP_FLOAT) {
            immediate = instruction->word;
        }
        frames += bh_frames(instruction->word);
        code->steps[index] =
            (bh_crew_step_t){.label = label_of(instruction, labels),
                             .immediate = immediate,
                             .frames = frames,
                             .instructions = end - index,
                             .rd = instruction->rd ? instruction->rd : BH_DISCARDED,
                             .rs1 = instruction->rs1,
                             .rs2 = instruction->rs2,
                             .rs3 = instruction->rs3};
    }
    return true;
}

/* Runs whole blocks while they fit *frames. Each step jumps straight to the next one's code, which
 * lets the host predict the two together. */
static stop_t run_whole_blocks(bh_lane_t *self, bh_partition_t *partition, uint32_t *frames,
                               watch_t *watch)
{
#define X(name, meaning) {&&name, &&name##_AFTER_ADD, &&name##_AFTER_SHIFT, &&name##_AFTER_LOAD},
    static labels_t labels = {STEPS(X)};
#undef X
    bh_crew_t *crew = self->crew;
    const bh_instruction_t *const code = partition->code->instructions;
    const bh_crew_step_t *const steps = partition->code->steps;
    const uint32_t pe_bytes = crew->pe_bytes;
    uint32_t *const x = self->x, *const memory = &crew->memory[0][self->lane];
    const bh_crew_step_t *at = &steps[(self->pc - BH_LOCAL_BASE) / 4];
    uint32_t address, budget = *frames, retired = 0;
    stop_t stop = REFUSED;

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
            goto refund;                                                                           \
    } while (0)
#define READ(bytes)                                                                                \
    do {                                                                                           \
        REACH(bytes);                                                                              \
        note_load(watch, address / 4);                                                             \
    } while (0)
#define QUICKLY(attempt)                                                                           \
    do {                                                                                           \
        if (!bh_quick_float_applies(self->fcsr) || !(attempt))                                     \
            goto FLOAT;                                                                            \
        NEXT();                                                                                    \
    } while (0)
#define COMPUTE(op) x[at->rd] = bh_compute(op, x[at->rs1], x[at->rs2] + at->immediate)
/* clang-format off */
#define STEP(name)                                                                                 \
    name##_AFTER_LOAD:  READ(4); x[at->rd] = WORD;  at++; goto name;                               \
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
        goto refund;
    self->depth = bh_depth_after_jump(INSTRUCTION, self->depth);
    x[at->rd] = BH_LOCAL_BASE + HERE + 4;
    ENTER(&steps[address / 4]);

    STEP(LOAD_WORD)
    READ(4);
    x[at->rd] = WORD;
    NEXT();

    STEP(LOAD)
    READ(bh_access_bytes(INSTRUCTION));
    x[at->rd] = bh_extend(INSTRUCTION, address, WORD);
    NEXT();

    STEP(STORE_WORD)
    REACH(4);
    if (!allow_store(watch, address / 4, &WORD))
        goto refund;
    WORD = x[at->rs2];
    NEXT();

    STEP(STORE)
    REACH(bh_access_bytes(INSTRUCTION));
    if (!allow_store(watch, address / 4, &WORD))
        goto refund;
    bh_store(&WORD, address, bh_access_bytes(INSTRUCTION), x[at->rs2]);
    NEXT();

    STEP(FLOAT_SUM)
    QUICKLY(bh_quick_sum(at->immediate, x[at->rs1], x[at->rs2], &x[at->rd]));

    STEP(FLOAT_PRODUCT)
    QUICKLY(bh_quick_product(x[at->rs1], x[at->rs2], &x[at->rd]));

    STEP(FLOAT_FUSED)
    QUICKLY(bh_quick_fused(at->immediate, x[at->rs1], x[at->rs2], x[at->rs3], &x[at->rd]));

    STEP(FLOAT)
    if (!compute_float(self, INSTRUCTION))
        goto refund;
    NEXT();

    STEP(RARE)
    stop = AT_RARE_STEP;
refund:
    budget += at->frames;
    retired -= at->instructions;
    goto done;

unmade_or_too_long:
    if (at->frames)
        stop = OUT_OF_FRAMES;
    else if (make_steps(partition, crew, HERE, labels))
        goto enter;
done:
    self->pc = BH_LOCAL_BASE + HERE;
    self->retired += retired;
    *frames = budget;
    return stop;
#undef HERE
#undef INSTRUCTION
#undef WORD
#undef NEXT
#undef ENTER
#undef REACH
#undef READ
#undef QUICKLY
#undef COMPUTE
#undef STEP
}
