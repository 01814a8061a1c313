/* The vector unit's integer work. Where the operands are shared, one scalar operation does for all
 * lanes; that covers most address arithmetic and loop counting. */
#include "csim/tuned/bh_vector_memory.h"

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

BH_INLINE void arithmetic(bh_crew_t *crew, const bh_instruction_t *instruction, bh_op_t op)
{
    uint32_t rs1 = instruction->rs1, rs2 = instruction->rs2;
    const bool commutes = op == BH_OP_ADD || op == BH_OP_AND || op == BH_OP_OR || op == BH_OP_XOR ||
                          op == BH_OP_MUL || op == BH_OP_MULHU;
    if (commutes && !bh_crew_is_shared(crew, rs2)) {
        rs1 = instruction->rs2;
        rs2 = instruction->rs1;
    }

    if (!bh_crew_is_shared(crew, rs2)) {
        const bh_vector_t *a = commutes ? bh_row(crew, rs1) : bh_source(crew, rs1);
        const bh_vector_t *b = bh_row(crew, rs2);
        bh_vector_t *out = bh_destination(crew, instruction->rd);
        BH_FOR_EACH_VECTOR (v, crew)
            out[v] = compute(op, a[v], b[v]);
        return;
    }
    const uint32_t b = crew->values[rs2] + instruction->immediate;
    if (bh_crew_is_shared(crew, rs1)) {
        bh_crew_write_shared(crew, instruction->rd, bh_compute(op, crew->values[rs1], b));
    } else if (op != BH_OP_ADD || b != 0 || !bh_move(crew, instruction->rd, rs1)) {
        const bh_vector_t *a = bh_row(crew, rs1), every_b = bh_splat(b);
        bh_vector_t *out = bh_destination(crew, instruction->rd);
        BH_FOR_EACH_VECTOR (v, crew)
            out[v] = compute(op, a[v], every_b);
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
            if (!access(crew, instruction, BH_OP_LOAD, address + 4 * done))
                return done;
            break;
        case BH_OP_STORE:
            if (!access(crew, instruction, BH_OP_STORE, address + 4 * done))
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

BH_INLINE bh_lanes_t compare(bh_crew_t *crew, const bh_instruction_t *branch, bh_op_t op)
{
    if (bh_crew_is_shared(crew, branch->rs1) && bh_crew_is_shared(crew, branch->rs2))
        return bh_compute(op, crew->values[branch->rs1], crew->values[branch->rs2]) ? crew->active
                                                                                    : 0;
    const bh_vector_t *a = bh_source(crew, branch->rs1), *b = bh_source(crew, branch->rs2);
    uint64_t halves[2] = {0};
    BH_FOR_EACH_VECTOR (v, crew)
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

const bh_vector_unit_t BH_VECTOR_UNIT = {activate, flush, run, prefetch, taking, agree};
