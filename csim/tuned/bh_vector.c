/* The vector unit's integer work. Where the operands are shared, one scalar operation does for all
 * lanes; that covers most address arithmetic and loop counting. */
#include "csim/tuned/bh_vector.h"

#include "csim/core/bh_scalar.h"

#define SIGNED(x) ((bh_signed_vector_t)(x))
#define UNSIGNED(x) ((bh_vector_t)(x))
#define HIGH(a, b) bh_multiply_high(a, b)

/* `op` is a constant wherever this is inlined, so the switch costs nothing. */
BH_INLINE bh_vector_t compute(bh_op_t op, bh_vector_t a, bh_vector_t b)
{
    switch (op) {
#define X(name, meaning)                                                                           \
    case BH_OP_##name: return UNSIGNED(meaning);
        BH_ALU_OPERATIONS(X)
        BH_BRANCH_CONDITIONS(X)
#undef X
    default: return a;
    }
}

static void give_back(bh_crew_t *crew, uint32_t number)
{
    const bh_vector_t *words = (const bh_vector_t *)crew->rows[number];
    bh_vector_t *own = (bh_vector_t *)crew->cores->registers[number];
    BH_SET_ACTIVE(crew, bh_is_full(crew), own, v, words[v]);
    crew->rows[number] = crew->cores->registers[number];
    crew->borrowed &= ~(UINT64_C(1) << number);
}

static void flush(bh_crew_t *crew)
{
    BH_FOR_EACH_BIT (number, crew->borrowed)
        give_back(crew, number);
    BH_FOR_EACH_BIT (number, crew->unwritten)
        bh_write_back(crew, number);
}

static void activate(bh_crew_t *crew, bh_lanes_t lanes)
{
    flush(crew);
    if (lanes & ~crew->active) {
        crew->shared = 1; /* x0. */
        crew->float_known = false;
    }
    const bh_vector_t bits = {1, 2, 4, 8, 16, 32, 64, 128};
    const uint64_t halves[2] = {(uint64_t)lanes, (uint64_t)(lanes >> 64)};
    uint32_t vectors = 0;
#pragma GCC unroll 16
    for (uint32_t v = 0; v < BH_GROUP_VECTORS; v++) {
        const uint32_t eight = (uint8_t)(halves[v / 8] >> v % 8 * 8);
        ((bh_vector_t *)crew->active_mask)[v] = UNSIGNED((bh_splat(eight) & bits) == bits);
        vectors |= (uint32_t)(eight != 0) << v;
    }
    crew->active = lanes;
    crew->active_vectors = vectors;
    crew->active_count =
        (uint32_t)(__builtin_popcountll(halves[0]) + __builtin_popcountll(halves[1]));
}

static bool agree(const bh_crew_t *crew, const uint32_t *row, uint32_t *value)
{
    const uint32_t first = row[bh_first_lane(crew->active)];
    BH_FOR_EACH_VECTOR (v, crew)
        if (bh_mask_bits(~UNSIGNED(((const bh_vector_t *)row)[v] == first) &
                         bh_active_masks(crew)[v]))
            return false;
    *value = first;
    return true;
}

BH_INLINE void arithmetic(bh_crew_t *crew, bool full, const bh_instruction_t *instruction,
                          bh_op_t op)
{
    uint32_t rs1 = instruction->rs1, rs2 = instruction->rs2;
    const bool commutes = op == BH_OP_ADD || op == BH_OP_AND || op == BH_OP_OR || op == BH_OP_XOR ||
                          op == BH_OP_MUL || op == BH_OP_MULHU;
    if (commutes && !bh_crew_is_shared(crew, rs2)) {
        rs1 = instruction->rs2;
        rs2 = instruction->rs1;
    }

    if (bh_crew_is_shared(crew, rs2)) {
        const uint32_t b = crew->values[rs2] + instruction->immediate;
        if (bh_crew_is_shared(crew, rs1)) {
            bh_crew_write_shared(crew, instruction->rd, bh_compute(op, crew->values[rs1], b));
            return;
        }
        const bh_vector_t *a = bh_source(crew, rs1);
        bh_vector_t *out = bh_destination(crew, instruction->rd);
        BH_SET_ACTIVE(crew, full, out, v, compute(op, a[v], bh_splat(b)));
    } else {
        const bh_vector_t *a = bh_source(crew, rs1), *b = bh_source(crew, rs2);
        bh_vector_t *out = bh_destination(crew, instruction->rd);
        BH_SET_ACTIVE(crew, full, out, v, compute(op, a[v], b[v]));
    }
}

BH_INLINE void divide(bh_crew_t *crew, const bh_instruction_t *instruction, bh_op_t op)
{
    const uint32_t rs1 = instruction->rs1, rs2 = instruction->rs2;
    if (bh_crew_find_shared(crew, rs1) && bh_crew_find_shared(crew, rs2)) {
        bh_crew_write_shared(crew, instruction->rd,
                             bh_compute(op, crew->values[rs1], crew->values[rs2]));
        return;
    }
    const uint32_t *a = (const uint32_t *)bh_source(crew, rs1);
    const uint32_t *b = (const uint32_t *)bh_source(crew, rs2);
    uint32_t *out = (uint32_t *)bh_destination(crew, instruction->rd);
    BH_FOR_EACH_LANE (lane, crew->active)
        out[lane] = bh_compute(op, a[lane], b[lane]);
}

/* Loads and stores decline, with nothing changed, if a lane would trap or a store could not be
 * taken back. Where the lanes agree in the address, the words are one row of memory. */

static bool all_accessible(const bh_crew_t *crew, const bh_instruction_t *access)
{
    const uint32_t misaligned = bh_access_bytes(access) - 1;
    const bh_vector_t *base = (const bh_vector_t *)crew->rows[access->rs1];
    bh_vector_t faults = {0};
    BH_FOR_EACH_VECTOR (v, crew) {
        const bh_vector_t offset = base[v] + (access->immediate - BH_LOCAL_BASE);
        faults |= UNSIGNED((offset >= crew->pe_bytes) | ((offset & misaligned) != 0)) &
                  bh_active_masks(crew)[v];
    }
    return !bh_mask_bits(faults);
}

static bool load_scattered(bh_crew_t *crew, const bh_instruction_t *instruction)
{
    if (!all_accessible(crew, instruction))
        return false;
    const uint32_t displacement = instruction->immediate - BH_LOCAL_BASE;
    const uint32_t bytes = bh_access_bytes(instruction), is_unsigned = instruction->funct3 & 4;
    const uint32_t *base = crew->rows[instruction->rs1];
    bh_memory_row_t *memory = crew->memory;
    bh_vector_t *out = bh_destination(crew, instruction->rd);
    uint32_t *words = bytes == 4 ? (uint32_t *)out : crew->discarded;
    BH_FOR_EACH_LANE (lane, crew->active) {
        const uint32_t *word = &memory[(base[lane] + displacement) / 4][lane];
        /* What a PE reads next is often the next word, which here is far away. */
        __builtin_prefetch(word + BH_ROW_WORDS);
        words[lane] = *word;
    }
    if (bytes != 4)
        BH_SET_ACTIVE(crew, false, out, v,
                      BH_EXTEND(((bh_vector_t *)words)[v],
                                (((const bh_vector_t *)base)[v] + displacement) % 4 & -bytes, bytes,
                                is_unsigned));
    return true;
}

static bool store_scattered(bh_crew_t *crew, const bh_instruction_t *instruction)
{
    if (!all_accessible(crew, instruction))
        return false;
    BH_FOR_EACH_BIT (number, crew->borrowed)
        give_back(crew, number);
    const uint32_t displacement = instruction->immediate - BH_LOCAL_BASE;
    const uint32_t bytes = bh_access_bytes(instruction);
    const uint32_t *base = crew->rows[instruction->rs1];
    const uint32_t *data = (const uint32_t *)bh_source(crew, instruction->rs2);
    bh_memory_row_t *memory = crew->memory;
    if (crew->undo)
        BH_FOR_EACH_LANE (lane, crew->active)
            if (!bh_undo_allows(crew->undo, memory, (base[lane] + displacement) / 4))
                return false;
    BH_FOR_EACH_LANE (lane, crew->active) {
        const uint32_t offset = base[lane] + displacement;
        bh_store(&memory[offset / 4][lane], offset, bytes, data[lane]);
    }
    return true;
}

BH_INLINE bool load(bh_crew_t *crew, bool full, const bh_instruction_t *instruction)
{
    if (!bh_crew_find_shared(crew, instruction->rs1))
        return load_scattered(crew, instruction);
    const uint32_t offset = crew->values[instruction->rs1] + instruction->immediate - BH_LOCAL_BASE;
    const uint32_t bytes = bh_access_bytes(instruction);
    if (offset >= crew->pe_bytes || (offset & (bytes - 1)))
        return false;
    const bh_vector_t *words = (const bh_vector_t *)crew->memory[offset / 4];
    bh_vector_t *out = bh_destination(crew, instruction->rd);
    if (bytes == 4 && instruction->rd != 0) {
        crew->rows[instruction->rd] = crew->memory[offset / 4];
        crew->borrowed |= UINT64_C(1) << instruction->rd;
    } else if (instruction->funct3 & 4) {
        BH_SET_ACTIVE(crew, full, out, v, BH_EXTEND(words[v], offset % 4, bytes, true));
    } else {
        BH_SET_ACTIVE(crew, full, out, v, BH_EXTEND(words[v], offset % 4, bytes, false));
    }
    return true;
}

BH_INLINE bool store(bh_crew_t *crew, bool full, const bh_instruction_t *instruction)
{
    if (!bh_crew_find_shared(crew, instruction->rs1))
        return store_scattered(crew, instruction);
    const uint32_t offset = crew->values[instruction->rs1] + instruction->immediate - BH_LOCAL_BASE;
    const uint32_t bytes = bh_access_bytes(instruction);
    if (offset >= crew->pe_bytes || (offset & (bytes - 1)) ||
        (crew->undo && !bh_undo_allows(crew->undo, crew->memory, offset / 4)))
        return false;
    BH_FOR_EACH_BIT (number, crew->borrowed)
        if (crew->rows[number] == crew->memory[offset / 4])
            give_back(crew, number);
    const bh_vector_t *data = bh_source(crew, instruction->rs2);
    const uint32_t mask = bh_merge(0, UINT32_MAX, bh_byte_enables(offset, bytes));
    bh_vector_t *words = (bh_vector_t *)crew->memory[offset / 4];
    if (bytes == 4)
        BH_SET_ACTIVE(crew, full, words, v, data[v]);
    else
        BH_SET_ACTIVE(crew, full, words, v,
                      (words[v] & ~mask) | (data[v] << 8 * (offset % 4) & mask));
    return true;
}

BH_INLINE uint32_t run_as(bh_crew_t *crew, bool full, const bh_instruction_t *code, uint32_t count,
                          uint32_t address)
{
    for (uint32_t done = 0; done < count; done++) {
        const bh_instruction_t *instruction = &code[done];
        switch (instruction->op) {
#define X(name, meaning)                                                                           \
    case BH_OP_##name: arithmetic(crew, full, instruction, BH_OP_##name); break;
            BH_ALU_OPERATIONS(X)
#undef X
#define X(name, meaning)                                                                           \
    case BH_OP_##name: divide(crew, instruction, BH_OP_##name); break;
            BH_DIVISIONS(X)
#undef X
        case BH_OP_AUIPC:
            bh_crew_write_shared(crew, instruction->rd,
                                 BH_LOCAL_BASE + address + 4 * done + instruction->immediate);
            break;
        case BH_OP_LOAD:
            if (!load(crew, full, instruction))
                return done;
            break;
        case BH_OP_STORE:
            if (!store(crew, full, instruction))
                return done;
            break;
        case BH_OP_FLOAT:
            if (!bh_vector_float(crew, instruction))
                return done;
            break;
        case BH_OP_FENCE: break;
        default: return done;
        }
    }
    return count;
}

static uint32_t run(bh_crew_t *crew, const bh_instruction_t *code, uint32_t count, uint32_t address)
{
    return BH_UNROLLS && bh_is_full(crew) ? run_as(crew, true, code, count, address)
                                          : run_as(crew, false, code, count, address);
}

BH_INLINE bh_lanes_t compare(bh_crew_t *crew, const bh_instruction_t *branch, bh_op_t op)
{
    if (bh_crew_is_shared(crew, branch->rs1) && bh_crew_is_shared(crew, branch->rs2))
        return bh_compute(op, crew->values[branch->rs1], crew->values[branch->rs2]) ? crew->active
                                                                                    : 0;
    const bh_vector_t *a = bh_source(crew, branch->rs1), *b = bh_source(crew, branch->rs2);
    uint64_t halves[2] = {0};
#pragma GCC unroll 16
    for (uint32_t v = 0; v < BH_GROUP_VECTORS; v++)
        halves[v / 8] |= (uint64_t)bh_mask_bits(compute(op, a[v], b[v])) << v % 8 * 8;
    return ((bh_lanes_t)halves[1] << 64 | halves[0]) & crew->active;
}

static bh_lanes_t taking(bh_crew_t *crew, const bh_instruction_t *branch)
{
    switch (branch->op) {
#define X(name, meaning)                                                                           \
    case BH_OP_##name: return compare(crew, branch, BH_OP_##name);
        BH_BRANCH_CONDITIONS(X)
#undef X
    default: return 0;
    }
}

const bh_vector_unit_t BH_VECTOR_UNIT = {activate, flush, run, taking, agree};
