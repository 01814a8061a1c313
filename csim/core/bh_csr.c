#include "csim/core/bh_csr.h"

enum {
    FFLAGS = 0x001,
    FRM = 0x002,
    FCSR = 0x003,
    MTVEC = 0x305,
    MSCRATCH = 0x340,
    MEPC = 0x341,
    MCAUSE = 0x342,
    MTVAL = 0x343,
    PRIVILEGE_BITS = 0x300,
};

static bool read_csr(const bh_core_t *core, uint32_t number, uint32_t *value)
{
    const bh_core_group_t *group = core->group;
    const uint32_t lane = core->lane;
    switch (number) {
    case FFLAGS: *value = group->fcsr[lane] & BH_FFLAGS_MASK; break;
    case FRM: *value = group->fcsr[lane] >> BH_FRM_SHIFT; break;
    case FCSR: *value = group->fcsr[lane]; break;
    case MTVEC: *value = group->mtvec[lane]; break;
    case MSCRATCH: *value = group->mscratch[lane]; break;
    case MEPC: *value = group->mepc[lane]; break;
    case MCAUSE: *value = group->cause[lane]; break;
    case MTVAL: *value = group->trap_value[lane]; break;
    case BH_CSR_RANK: *value = core->rank; break;
    case BH_CSR_SIZE: *value = core->size; break;
    case BH_CSR_SHAPE: *value = bh_shape_bits(core->shape); break;
    default:
        if (number - BH_CSR_PE_KINDS >= BH_PE_KIND_WORDS)
            return false;
        *value = core->pe_kinds->words[number - BH_CSR_PE_KINDS];
    }
    return !(number & PRIVILEGE_BITS) || group->machine_mode[lane];
}

static bool write_csr(const bh_core_t *core, uint32_t number, uint32_t value)
{
    bh_core_group_t *group = core->group;
    const uint32_t lane = core->lane, fcsr = group->fcsr[lane];
    switch (number) {
    case FFLAGS: group->fcsr[lane] = (fcsr & ~BH_FFLAGS_MASK) | (value & BH_FFLAGS_MASK); break;
    case FRM: group->fcsr[lane] = (fcsr & BH_FFLAGS_MASK) | (value & 7) << BH_FRM_SHIFT; break;
    case FCSR: group->fcsr[lane] = value & 0xFF; break;
    case MTVEC: group->mtvec[lane] = BH_FIRMWARE_BASE | (value & (BH_FIRMWARE_BYTES - 4)); break;
    case MSCRATCH: group->mscratch[lane] = value; break;
    case MEPC: group->mepc[lane] = value & ~3U; break;
    default: return false;
    }
    return true;
}

bool bh_csr_execute(const bh_core_t *core, const bh_instruction_t *instruction, uint32_t *old)
{
    enum { WRITE = 1, SET = 2, CLEAR = 3, IMMEDIATE = 4 };
    const uint32_t number = instruction->word >> 20, action = instruction->funct3 & ~IMMEDIATE;
    const uint32_t operand = instruction->funct3 & IMMEDIATE
                                 ? instruction->rs1
                                 : core->group->registers[instruction->rs1][core->lane];
    if (!read_csr(core, number, old))
        return false;
    if (action == WRITE)
        return write_csr(core, number, operand);
    return instruction->rs1 == 0 ||
           write_csr(core, number, action == SET ? *old | operand : *old & ~operand);
}
