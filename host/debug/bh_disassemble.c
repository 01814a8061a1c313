#include "host/debug/bh_disassemble.h"

#include <stdio.h>
#include <string.h>

#include "base/bh_bits.h"
#include "csim/core/bh_isa.h"

/* The bits that tell instructions apart. */
#define OPCODE 0x0000007FU
#define FUNCT3 0x0000707FU
#define FORMAT 0x0600007FU
#define FUNCT7 0xFE00007FU
#define BOTH (FUNCT3 | FUNCT7)
#define UNARY 0xFFF0007FU
#define ALL 0xFFFFFFFFU

typedef struct {
    const char *names; /* Parted by spaces, for one value of funct3 after another; - is none. */
    uint32_t match, mask;
    /* d s t r: rd and the sources; capitals for f registers. i: the immediate; u: its upper bits;
     * h: a shift; p: a target; c: a CSR; z: rs1 as a number; m: a rounding mode; f: a fence's sets;
     * o: a meeting's operation. */
    const char *operands;
} family_t;

static const family_t families[] = {
    {"lui", 0x37, OPCODE, "d,u"},
    {"auipc", 0x17, OPCODE, "d,u"},
    {"jal", 0x6F, OPCODE, "d,p"},
    {"jalr", 0x67, FUNCT3, "d,i(s)"},
    {"beq bne - - blt bge bltu bgeu", 0x63, FUNCT3, "s,t,p"},
    {"lb lh lw - lbu lhu", 0x03, FUNCT3, "d,i(s)"},
    {"sb sh sw", 0x23, FUNCT3, "t,i(s)"},
    {"addi - slti sltiu xori - ori andi", 0x13, FUNCT3, "d,s,i"},
    {"- slli - - - srli", 0x13, BOTH, "d,s,h"},
    {"- - - - - srai", 0x40000013, BOTH, "d,s,h"},
    {"add sll slt sltu xor srl or and", 0x33, BOTH, "d,s,t"},
    {"sub - - - - sra", 0x40000033, BOTH, "d,s,t"},
    {"mul mulh mulhsu mulhu div divu rem remu", 0x02000033, BOTH, "d,s,t"},
    {"fence", 0x0F, FUNCT3, "f"},
    {"- fence.i", 0x0F, FUNCT3, ""},
    {"ecall", 0x00000073, ALL, ""},
    {"ebreak", 0x00100073, ALL, ""},
    {"mret", 0x30200073, ALL, ""},
    {"wfi", 0x10500073, ALL, ""},
    {"- csrrw csrrs csrrc", 0x73, FUNCT3, "d,c,s"},
    {"- - - - - csrrwi csrrsi csrrci", 0x73, FUNCT3, "d,c,z"},
    {"- - flw", 0x07, FUNCT3, "D,i(s)"},
    {"- - fsw", 0x27, FUNCT3, "T,i(s)"},
    {"fmadd.s", 0x43, FORMAT, "D,S,T,Rm"},
    {"fmsub.s", 0x47, FORMAT, "D,S,T,Rm"},
    {"fnmsub.s", 0x4B, FORMAT, "D,S,T,Rm"},
    {"fnmadd.s", 0x4F, FORMAT, "D,S,T,Rm"},
    {"fadd.s", 0x00000053, FUNCT7, "D,S,Tm"},
    {"fsub.s", 0x08000053, FUNCT7, "D,S,Tm"},
    {"fmul.s", 0x10000053, FUNCT7, "D,S,Tm"},
    {"fdiv.s", 0x18000053, FUNCT7, "D,S,Tm"},
    {"fsqrt.s", 0x58000053, UNARY, "D,Sm"},
    {"fsgnj.s fsgnjn.s fsgnjx.s", 0x20000053, BOTH, "D,S,T"},
    {"fmin.s fmax.s", 0x28000053, BOTH, "D,S,T"},
    {"fle.s flt.s feq.s", 0xA0000053, BOTH, "d,S,T"},
    {"fcvt.w.s", 0xC0000053, UNARY, "d,Sm"},
    {"fcvt.wu.s", 0xC0100053, UNARY, "d,Sm"},
    {"fcvt.s.w", 0xD0000053, UNARY, "D,sm"},
    {"fcvt.s.wu", 0xD0100053, UNARY, "D,sm"},
    {"fmv.x.w fclass.s", 0xE0000053, UNARY | FUNCT3, "d,S"},
    {"fmv.w.x", 0xF0000053, UNARY | FUNCT3, "D,s"},
    {"bh.put bh.add", 0x0B, FUNCT3, "t,(s),r"},
    {"- - bh.barrier", 0x0B, FUNCT3, ""},
    {"- - - bh.meet", 0x0B, FUNCT3, "o"},
    {"- - - - bh.fork", 0x0B, FUNCT3, "s"},
};

const char *bh_register_name(uint32_t number)
{
    static const char *const names[BH_REGISTERS] = {
        "zero", "ra",  "sp",  "gp",   "tp",   "t0",  "t1",  "t2",   "s0",  "s1",  "a0",
        "a1",   "a2",  "a3",  "a4",   "a5",   "a6",  "a7",  "s2",   "s3",  "s4",  "s5",
        "s6",   "s7",  "s8",  "s9",   "s10",  "s11", "t3",  "t4",   "t5",  "t6",  "ft0",
        "ft1",  "ft2", "ft3", "ft4",  "ft5",  "ft6", "ft7", "fs0",  "fs1", "fa0", "fa1",
        "fa2",  "fa3", "fa4", "fa5",  "fa6",  "fa7", "fs2", "fs3",  "fs4", "fs5", "fs6",
        "fs7",  "fs8", "fs9", "fs10", "fs11", "ft8", "ft9", "ft10", "ft11"};
    return names[number];
}

/* Where the instruction's name starts, or NULL if it is not of this family. */
static const char *name_in(const family_t *family, uint32_t word)
{
    const bool by_funct3 = (family->mask & FUNCT3) == FUNCT3 && family->mask != ALL;
    if ((word & family->mask & ~(by_funct3 ? FUNCT3 - OPCODE : 0)) != family->match)
        return NULL;
    const char *name = family->names;
    for (uint32_t skip = by_funct3 ? word >> 12 & 7 : 0; skip && name; skip--)
        name = strchr(name, ' ') ? strchr(name, ' ') + 1 : NULL;
    return name && *name != '-' ? name : NULL;
}

static int print_csr(char *to, uint32_t number)
{
    static const struct {
        uint32_t number;
        const char *name;
    } known[] = {{1, "fflags"},       {2, "frm"},      {3, "fcsr"},       {0x305, "mtvec"},
                 {0x340, "mscratch"}, {0x341, "mepc"}, {0x342, "mcause"}, {0x343, "mtval"}};
    for (size_t i = 0; i < BH_COUNT_OF(known); i++)
        if (known[i].number == number)
            return sprintf(to, "%s", known[i].name);
    return sprintf(to, "0x%x", number);
}

static int print_fence(char *to, uint32_t word)
{
    int length = 0;
    for (uint32_t bit = 0; bit < 8; bit++) {
        if (bit == 4)
            to[length++] = ',';
        if (word >> (27 - bit) & 1)
            to[length++] = "iorw"[bit % 4];
    }
    return length;
}

static int print_operand(char *to, char code, uint32_t word, uint32_t pc)
{
    static const char *const roundings[8] = {",rne", ",rtz", ",rdn", ",rup",
                                             ",rmm", ",?",   ",?",   ""};
    static const char *const meetings[8] = {"none", "or",  "and",  "min",
                                            "max",  "sum", "pick", "join"};
    static const char registers[] = "dstrDSTR";
    static const uint8_t shifts[] = {7, 15, 20, 27};
    const uint32_t immediate = bh_decode(word).immediate;
    const char *field = strchr(registers, code);
    if (field) {
        const uint32_t index = (uint32_t)(field - registers);
        return sprintf(to, "%s",
                       bh_register_name((word >> shifts[index % 4] & 31) + index / 4 * BH_F0));
    }
    switch (code) {
    case 'i': return sprintf(to, "%d", (int32_t)immediate);
    case 'u': return sprintf(to, "0x%x", immediate >> 12);
    case 'h': return sprintf(to, "0x%x", immediate & 31);
    case 'p': return sprintf(to, "%x", pc + immediate);
    case 'c': return print_csr(to, word >> 20);
    case 'z': return sprintf(to, "%u", word >> 15 & 31);
    case 'm': return sprintf(to, "%s", roundings[word >> 12 & 7]);
    case 'f': return print_fence(to, word);
    case 'o': return sprintf(to, "%s", meetings[word >> 20 & 7]);
    default: *to = code; return 1;
    }
}

bh_assembly_t bh_disassemble(uint32_t word, uint32_t pc)
{
    bh_assembly_t assembly = {""};
    for (const family_t *family = families; family < families + BH_COUNT_OF(families); family++) {
        const char *name = name_in(family, word);
        if (!name)
            continue;
        char *to = assembly.text + sprintf(assembly.text, "%.*s%s", (int)strcspn(name, " "), name,
                                           *family->operands ? " " : "");
        for (const char *code = family->operands; *code; code++)
            to += print_operand(to, *code, word, pc);
        return assembly;
    }
    snprintf(assembly.text, sizeof assembly.text, ".4byte 0x%x", word);
    return assembly;
}
