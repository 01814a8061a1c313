/* Decodes instructions, for the plain core and the tuned path alike. Twin of rtl/core/bh_isa.sv. */
#pragma once
#include <stdbool.h>

#include "bh_spec.h"
#include "csim/core/bh_alu.h"

/* Registers are numbered x0 to x31, then f0 to f31. */
enum { BH_SP = 2, BH_A0 = 10, BH_A7 = 17, BH_F0 = 32, BH_REGISTERS = 64 };

#define BH_OP_NAME(name, meaning) BH_OP_##name,
typedef enum {
    BH_OP_ILLEGAL,
    /* clang-format off */
    BH_ALU_OPERATIONS(BH_OP_NAME)
    BH_DIVISIONS(BH_OP_NAME)
    BH_BRANCH_CONDITIONS(BH_OP_NAME)
    BH_OP_AUIPC,
    /* clang-format on */
    BH_OP_JAL,
    BH_OP_JALR,
    BH_OP_LOAD,
    BH_OP_STORE,
    BH_OP_FLOAT, /* The FPU decodes further. */
    BH_OP_PUT,
    BH_OP_REMOTE_ADD,
    BH_OP_BARRIER,
    BH_OP_MEET,
    BH_OP_FORK,
    BH_OP_FENCE,
    BH_OP_FENCE_I,
    BH_OP_CSR,
    BH_OP_ECALL,
    BH_OP_EBREAK,
    BH_OP_MRET,
    BH_OP_WFI,
    BH_OP_COUNT
} bh_op_t;

/* The second operand of arithmetic is rs2 plus the immediate; one of the two is always zero. */
typedef struct {
    uint32_t word;
    uint32_t immediate;
    uint8_t op; /* A bh_op_t. */
    uint8_t rd, rs1, rs2, rs3;
    uint8_t funct3;
} bh_instruction_t;

bh_instruction_t bh_decode(uint32_t word);

/* Frames that an instruction takes at full pace, whatever its operands. */
uint32_t bh_frames(uint32_t word);

bool bh_is_fork(uint32_t word);

/* Whether an instruction may branch, block or halt. Unknown opcodes may. */
bool bh_needs_vote(uint32_t word);

/* The call depth after a jal or jalr. ra and t0 are RISC-V's link registers. */
static inline uint8_t bh_depth_after_jump(const bh_instruction_t *jump, uint8_t depth)
{
    if (jump->rd == 1 || jump->rd == 5)
        return depth + (depth != UINT8_MAX);
    const bool returns =
        jump->op == BH_OP_JALR && jump->rd == 0 && (jump->rs1 == 1 || jump->rs1 == 5);
    return depth - (returns && depth != 0);
}

/* Bytes that a load or store moves. */
static inline uint32_t bh_access_bytes(const bh_instruction_t *access)
{
    return 1U << (access->funct3 & 3);
}

static inline bool bh_sends(const bh_instruction_t *instruction)
{
    return instruction->op == BH_OP_PUT || instruction->op == BH_OP_REMOTE_ADD;
}
