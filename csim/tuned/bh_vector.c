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

static void flush(bh_crew_t *crew)
{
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

BH_INLINE void arithmetic(bh_crew_t *crew, const bh_instruction_t *instruction, bh_op_t op)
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
        BH_SET_ACTIVE(crew, out, v, compute(op, a[v], bh_splat(b)));
    } else {
        const bh_vector_t *a = bh_source(crew, rs1), *b = bh_source(crew, rs2);
        bh_vector_t *out = bh_destination(crew, instruction->rd);
        BH_SET_ACTIVE(crew, out, v, compute(op, a[v], b[v]));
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

/* Whether no active lane's load or store would trap. */
static bool all_accessible(bh_crew_t *crew, const bh_instruction_t *access)
{
    const uint32_t misaligned = bh_access_bytes(access) - 1;
    const uint32_t displacement = access->immediate - BH_LOCAL_BASE;
    if (bh_crew_find_shared(crew, access->rs1)) {
        const uint32_t offset = crew->values[access->rs1] + displacement;
        return offset < crew->pe_bytes && !(offset & misaligned);
    }
    const bh_vector_t *base = bh_source(crew, access->rs1);
    bh_vector_t faults = {0};
    BH_FOR_EACH_VECTOR (v, crew) {
        const bh_vector_t offset = base[v] + displacement;
        faults |= UNSIGNED((offset >= crew->pe_bytes) | ((offset & misaligned) != 0)) &
                  bh_active_masks(crew)[v];
    }
    return !bh_mask_bits(faults);
}

static void load(bh_crew_t *crew, const bh_instruction_t *instruction)
{
    const bh_instruction_t local = *instruction; /* So that stores to rows cannot alias it. */
    const uint32_t displacement = local.immediate - BH_LOCAL_BASE, bytes = bh_access_bytes(&local);
    uint32_t(*memory)[BH_GROUP_LANES] = crew->memory;
    if (!bh_crew_is_shared(crew, local.rs1)) {
        const uint32_t *base = (const uint32_t *)bh_source(crew, local.rs1);
        uint32_t *out = (uint32_t *)bh_destination(crew, local.rd);
        BH_FOR_EACH_LANE (lane, crew->active) {
            const uint32_t offset = base[lane] + displacement;
            out[lane] = bh_extend(&local, offset, memory[offset / 4][lane]);
        }
        return;
    }
    const uint32_t offset = crew->values[local.rs1] + displacement;
    const bh_vector_t *words = (const bh_vector_t *)memory[offset / 4];
    bh_vector_t *out = bh_destination(crew, local.rd);
    if (bytes == 4)
        BH_SET_ACTIVE(crew, out, v, words[v]);
    else if (local.funct3 & 4)
        BH_SET_ACTIVE(crew, out, v, BH_EXTEND(words[v], offset % 4, bytes, true));
    else
        BH_SET_ACTIVE(crew, out, v, BH_EXTEND(words[v], offset % 4, bytes, false));
}

/* Whether a store whose addresses are all accessible can be taken back afterwards. */
static bool can_be_undone(bh_crew_t *crew, const bh_instruction_t *store)
{
    const uint32_t displacement = store->immediate - BH_LOCAL_BASE;
    if (bh_crew_is_shared(crew, store->rs1))
        return bh_undo_allows(crew->undo, crew->memory,
                              (crew->values[store->rs1] + displacement) / 4);
    const uint32_t *base = crew->cores->registers[store->rs1];
    BH_FOR_EACH_LANE (lane, crew->active)
        if (!bh_undo_allows(crew->undo, crew->memory, (base[lane] + displacement) / 4))
            return false;
    return true;
}

static void store(bh_crew_t *crew, const bh_instruction_t *instruction)
{
    const uint32_t displacement = instruction->immediate - BH_LOCAL_BASE;
    const uint32_t bytes = bh_access_bytes(instruction);
    const bh_vector_t *data = bh_source(crew, instruction->rs2);
    uint32_t(*memory)[BH_GROUP_LANES] = crew->memory;
    if (!bh_crew_is_shared(crew, instruction->rs1)) {
        const uint32_t *base = (const uint32_t *)bh_source(crew, instruction->rs1);
        BH_FOR_EACH_LANE (lane, crew->active) {
            const uint32_t offset = base[lane] + displacement;
            bh_store(&memory[offset / 4][lane], offset, bytes, ((const uint32_t *)data)[lane]);
        }
        return;
    }
    const uint32_t offset = crew->values[instruction->rs1] + displacement;
    const uint32_t mask = bh_merge(0, UINT32_MAX, bh_byte_enables(offset, bytes));
    bh_vector_t *words = (bh_vector_t *)memory[offset / 4];
    if (bytes == 4)
        BH_SET_ACTIVE(crew, words, v, data[v]);
    else
        BH_SET_ACTIVE(crew, words, v, (words[v] & ~mask) | (data[v] << 8 * (offset % 4) & mask));
}

static uint32_t run(bh_crew_t *crew, const bh_instruction_t *code, uint32_t count, uint32_t address)
{
    for (uint32_t done = 0; done < count; done++) {
        const bh_instruction_t *instruction = &code[done];
        switch (instruction->op) {
#define X(name, meaning)                                                                           \
    case BH_OP_##name: arithmetic(crew, instruction, BH_OP_##name); break;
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
            if (!all_accessible(crew, instruction))
                return done;
            load(crew, instruction);
            break;
        case BH_OP_STORE:
            if (!all_accessible(crew, instruction) ||
                (crew->undo && !can_be_undone(crew, instruction)))
                return done;
            store(crew, instruction);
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
