#include "csim/core/bh_fpu.h"

#include "csim/core/bh_fpu_math.h"
#include "csim/core/bh_fpu_order.h"

#define ONE 0x3F800000U
#define ROUND_DYNAMIC 7

/* Those up to OP_TO_INTEGER have a rounding mode. */
typedef enum {
    OP_FUSED,
    OP_ADD,
    OP_MULTIPLY,
    OP_DIVIDE,
    OP_SQUARE_ROOT,
    OP_FROM_INTEGER,
    OP_TO_INTEGER,
    OP_INJECT_SIGN,
    OP_CHOOSE,
    OP_COMPARE,
    OP_CLASSIFY,
    OP_MOVE_TO_INTEGER,
    OP_MOVE_FROM_INTEGER,
    OP_ILLEGAL,
} operation_t;

typedef struct {
    uint32_t opcode, funct3, rs2, funct7;
} fields_t;

static operation_t decode(fields_t f)
{
    if ((f.opcode & ~0xCU) == 0x43 && (f.funct7 & 3) == 0)
        return OP_FUSED;
    if (f.opcode != 0x53)
        return OP_ILLEGAL;
    switch (f.funct7) {
    case 0x00:
    case 0x04: return OP_ADD;
    case 0x08: return OP_MULTIPLY;
    case 0x0C: return OP_DIVIDE;
    case 0x10: return f.funct3 <= 2 ? OP_INJECT_SIGN : OP_ILLEGAL;
    case 0x14: return f.funct3 <= 1 ? OP_CHOOSE : OP_ILLEGAL;
    case 0x2C: return f.rs2 == 0 ? OP_SQUARE_ROOT : OP_ILLEGAL;
    case 0x50: return f.funct3 <= 2 ? OP_COMPARE : OP_ILLEGAL;
    case 0x60: return f.rs2 <= 1 ? OP_TO_INTEGER : OP_ILLEGAL;
    case 0x68: return f.rs2 <= 1 ? OP_FROM_INTEGER : OP_ILLEGAL;
    case 0x70:
        return f.rs2 || f.funct3 > 1 ? OP_ILLEGAL : f.funct3 ? OP_CLASSIFY : OP_MOVE_TO_INTEGER;
    case 0x78: return f.rs2 == 0 && f.funct3 == 0 ? OP_MOVE_FROM_INTEGER : OP_ILLEGAL;
    default: return OP_ILLEGAL;
    }
}

static uint32_t inject_sign(uint32_t a, uint32_t b, uint32_t funct3)
{
    const uint32_t sign = negated_if(funct3 & 2 ? a >> 31 : funct3 & 1, b) & SIGN_BIT;
    return sign | (a & ~SIGN_BIT);
}

static outcome_t multiply_add(uint32_t a, uint32_t b, uint32_t c, rounding_t mode)
{
    return round_number(add(multiply(unpack(a), unpack(b)), unpack(c), mode), mode);
}

static outcome_t compute(operation_t operation, fields_t f, rounding_t mode, uint32_t a, uint32_t b,
                         uint32_t c, uint32_t x)
{
    switch (operation) {
    case OP_FUSED: /* Bits 3 and 2 of its opcode negate the product and the addend. */
        return multiply_add(negated_if(f.opcode & 8, a), b, negated_if(f.opcode & 4, c), mode);
    case OP_ADD: return multiply_add(a, ONE, negated_if(f.funct7 & 4, b), mode);
    case OP_MULTIPLY: return round_number(multiply(unpack(a), unpack(b)), mode);
    case OP_DIVIDE: return round_number(divide(unpack(a), unpack(b)), mode);
    case OP_SQUARE_ROOT: return round_number(square_root(unpack(a)), mode);
    case OP_FROM_INTEGER: return round_number(from_integer(x, f.rs2 == 0), mode);
    case OP_TO_INTEGER: return to_integer(unpack(a), f.rs2 == 0, mode);
    case OP_INJECT_SIGN: return (outcome_t){0, inject_sign(a, b, f.funct3)};
    case OP_CHOOSE: return choose(a, b, f.funct3 & 1);
    case OP_COMPARE: return compare(a, b, !(f.funct3 & 2), !(f.funct3 & 1));
    case OP_CLASSIFY: return classify(a);
    case OP_MOVE_TO_INTEGER: return (outcome_t){0, a};
    default: return (outcome_t){0, x};
    }
}

static fields_t fields_of(uint32_t instruction)
{
    return (fields_t){instruction & 0x7F, instruction >> 12 & 7, instruction >> 20 & 31,
                      instruction >> 25};
}

static bool is_legal(operation_t operation, uint32_t mode)
{
    return operation != OP_ILLEGAL && (operation > OP_TO_INTEGER || mode <= ROUND_NEAREST_AWAY);
}

bool bh_fpu_is_legal(uint32_t instruction)
{
    const fields_t fields = fields_of(instruction);
    return is_legal(decode(fields), fields.funct3 == ROUND_DYNAMIC ? 0 : fields.funct3);
}

bh_fpu_result_t bh_fpu_execute(uint32_t instruction, uint32_t frm, uint32_t a, uint32_t b,
                               uint32_t c, uint32_t x)
{
    const fields_t fields = fields_of(instruction);
    const operation_t operation = decode(fields);
    const uint32_t mode = fields.funct3 == ROUND_DYNAMIC ? frm : fields.funct3;
    if (!is_legal(operation, mode))
        return (bh_fpu_result_t){0};

    const outcome_t outcome = compute(operation, fields, (rounding_t)mode, a, b, c, x);
    const bool writes_x = operation == OP_TO_INTEGER || operation == OP_COMPARE ||
                          operation == OP_CLASSIFY || operation == OP_MOVE_TO_INTEGER;
    return (bh_fpu_result_t){true, writes_x, outcome.result, outcome.flags};
}
