#include "csim/core/bh_isa.h"

enum {
    LOAD = 0x03,
    LOAD_FP = 0x07,
    CUSTOM_0 = 0x0b,
    MISC_MEM = 0x0f,
    OP_IMM = 0x13,
    AUIPC = 0x17,
    STORE = 0x23,
    STORE_FP = 0x27,
    OP = 0x33,
    LUI = 0x37,
    MADD = 0x43,
    MSUB = 0x47,
    NMSUB = 0x4b,
    NMADD = 0x4f,
    OP_FP = 0x53,
    BRANCH = 0x63,
    JALR = 0x67,
    JAL = 0x6f,
    SYSTEM = 0x73,
};

/* By funct3. */
static const uint8_t arithmetic[8] = {BH_OP_ADD, BH_OP_SLL, BH_OP_SLT, BH_OP_SLTU,
                                      BH_OP_XOR, BH_OP_SRL, BH_OP_OR,  BH_OP_AND};
static const uint8_t alternates[8] = {[0] = BH_OP_SUB, [5] = BH_OP_SRA};
static const uint8_t m_extension[8] = {BH_OP_MUL, BH_OP_MULH, BH_OP_MULHSU, BH_OP_MULHU,
                                       BH_OP_DIV, BH_OP_DIVU, BH_OP_REM,    BH_OP_REMU};
static const uint8_t branches[8] = {BH_OP_BEQ, BH_OP_BNE, BH_OP_ILLEGAL, BH_OP_ILLEGAL,
                                    BH_OP_BLT, BH_OP_BGE, BH_OP_BLTU,    BH_OP_BGEU};
static const uint8_t customs[8] = {[BH_FUNCT3_PUT] = BH_OP_PUT,
                                   [BH_FUNCT3_ADD] = BH_OP_REMOTE_ADD,
                                   [BH_FUNCT3_BARRIER] = BH_OP_BARRIER,
                                   [BH_FUNCT3_MEET] = BH_OP_MEET,
                                   [BH_FUNCT3_FORK] = BH_OP_FORK};
static const uint8_t fences[8] = {BH_OP_FENCE, BH_OP_FENCE_I};

static uint32_t bits(uint32_t word, unsigned high, unsigned low)
{
    return word >> low & ((2U << (high - low)) - 1);
}

static uint32_t immediate(uint32_t word)
{
    const uint32_t sign = word >> 31 ? UINT32_MAX : 0;
    switch (bits(word, 6, 0)) {
    case STORE:
    case STORE_FP: return sign << 12 | bits(word, 31, 25) << 5 | bits(word, 11, 7);
    case BRANCH:
        return sign << 12 | bits(word, 7, 7) << 11 | bits(word, 30, 25) << 5 |
               bits(word, 11, 8) << 1;
    case LUI:
    case AUIPC: return bits(word, 31, 12) << 12;
    case JAL:
        return sign << 20 | bits(word, 19, 12) << 12 | bits(word, 20, 20) << 11 |
               bits(word, 30, 21) << 1;
    case OP:
    case CUSTOM_0: return 0;
    default: return sign << 12 | bits(word, 31, 20);
    }
}

static bh_op_t arithmetic_op(uint32_t funct3, uint32_t funct7)
{
    return funct7 == 0 ? arithmetic[funct3] : funct7 == 0x20 ? alternates[funct3] : BH_OP_ILLEGAL;
}

static bh_op_t system_op(uint32_t word)
{
    switch (word) {
    case 0x00000073: return BH_OP_ECALL;
    case 0x00100073: return BH_OP_EBREAK;
    case 0x30200073: return BH_OP_MRET;
    case 0x10500073: return BH_OP_WFI;
    default: return bits(word, 13, 12) ? BH_OP_CSR : BH_OP_ILLEGAL;
    }
}

static bh_op_t op_of(uint32_t word)
{
    const uint32_t funct3 = bits(word, 14, 12), funct7 = bits(word, 31, 25);
    switch (bits(word, 6, 0)) {
    case LUI: return BH_OP_ADD;
    case AUIPC: return BH_OP_AUIPC;
    case OP_IMM: return arithmetic_op(funct3, funct3 % 4 == 1 ? funct7 : 0);
    case OP: return funct7 == 1 ? m_extension[funct3] : arithmetic_op(funct3, funct7);
    case BRANCH: return branches[funct3];
    case JAL: return BH_OP_JAL;
    case JALR: return funct3 == 0 ? BH_OP_JALR : BH_OP_ILLEGAL;
    case LOAD: return funct3 != 3 && funct3 < 6 ? BH_OP_LOAD : BH_OP_ILLEGAL;
    case LOAD_FP: return funct3 == 2 ? BH_OP_LOAD : BH_OP_ILLEGAL;
    case STORE: return funct3 < 3 ? BH_OP_STORE : BH_OP_ILLEGAL;
    case STORE_FP: return funct3 == 2 ? BH_OP_STORE : BH_OP_ILLEGAL;
    case MADD:
    case MSUB:
    case NMSUB:
    case NMADD:
    case OP_FP: return BH_OP_FLOAT;
    case CUSTOM_0: return customs[funct3];
    case MISC_MEM: return fences[funct3];
    case SYSTEM: return system_op(word);
    default: return BH_OP_ILLEGAL;
    }
}

/* Comparisons, conversions and moves cross between the two register files. */
static void number_float_registers(bh_instruction_t *decoded)
{
    const uint32_t funct7 = bits(decoded->word, 6, 0) == OP_FP ? bits(decoded->word, 31, 25) : 0;
    if (funct7 != 0x50 && funct7 != 0x60 && funct7 != 0x70)
        decoded->rd += BH_F0;
    if (funct7 != 0x68 && funct7 != 0x78)
        decoded->rs1 += BH_F0;
    decoded->rs2 += BH_F0;
    decoded->rs3 += BH_F0;
}

bh_instruction_t bh_decode(uint32_t word)
{
    const uint32_t opcode = bits(word, 6, 0);
    const uint32_t rs2 = opcode == OP_IMM || opcode == LUI ? 0 : bits(word, 24, 20);
    bh_instruction_t decoded = {.word = word,
                                .immediate = immediate(word),
                                .op = op_of(word),
                                .rd = bits(word, 11, 7) + (opcode == LOAD_FP ? BH_F0 : 0),
                                .rs1 = opcode == LUI ? 0 : bits(word, 19, 15),
                                .rs2 = rs2 + (opcode == STORE_FP ? BH_F0 : 0),
                                .rs3 = bits(word, 31, 27),
                                .funct3 = bits(word, 14, 12)};
    if (decoded.op == BH_OP_FLOAT)
        number_float_registers(&decoded);
    return decoded;
}

uint32_t bh_frames(uint32_t word)
{
    const uint32_t opcode = bits(word, 6, 0), funct7 = bits(word, 31, 25);
    const bool is_long = (opcode == OP && funct7 == 1 && bits(word, 14, 14)) ||
                         (opcode == OP_FP && (funct7 == 0x0c || funct7 == 0x2c));
    return is_long ? BH_LONG_OPERATION_FRAMES : 1;
}

bool bh_is_fork(uint32_t word)
{
    return bits(word, 6, 0) == CUSTOM_0 && bits(word, 14, 12) == BH_FUNCT3_FORK;
}

bool bh_needs_vote(uint32_t word)
{
    switch (bits(word, 6, 0)) {
    case LOAD:
    case LOAD_FP:
    case MISC_MEM:
    case OP_IMM:
    case AUIPC:
    case STORE:
    case STORE_FP:
    case OP:
    case LUI:
    case MADD:
    case MSUB:
    case NMSUB:
    case NMADD:
    case OP_FP: return false;
    case SYSTEM: return bits(word, 14, 12) == 0;
    default: return !bh_is_fork(word);
    }
}
