#include "csim/core/bh_core.h"

#include "csim/core/bh_csr.h"
#include "csim/core/bh_fpu.h"
#include "csim/core/bh_region.h"
#include "csim/core/bh_scalar.h"

/* A register of the core in hand. */
#define Q(name) (core->group->name[core->lane])

static void write_register(const bh_core_t *core, uint32_t number, uint32_t value)
{
    if (number != 0)
        Q(registers[number]) = value;
}

void bh_core_trap(const bh_core_t *core, bh_cause_t cause, uint32_t value)
{
    Q(cause) = cause;
    Q(trap_value) = value;
    if (core->is_cp && !Q(machine_mode)) {
        Q(machine_mode) = true;
        Q(mepc) = Q(pc);
        Q(pc) = Q(mtvec);
    } else {
        Q(status) = BH_CORE_TRAPPED;
    }
}

/* The ways in which an instruction ends. Each says whether it retired. */

static bool trap(const bh_core_t *core, bh_cause_t cause, uint32_t value)
{
    bh_core_trap(core, cause, value);
    return false;
}

/* A pc that leaves memory traps at once, so that a ballot never has to carry one. */
static bool go_to(const bh_core_t *core, uint32_t pc)
{
    Q(pc) = pc;
    if (Q(machine_mode) ? pc - BH_FIRMWARE_BASE >= BH_FIRMWARE_BYTES
                        : pc - BH_LOCAL_BASE >= core->memory_bytes)
        bh_core_trap(core, BH_CAUSE_FETCH_FAULT, pc);
    return true;
}

static bool go_on(const bh_core_t *core)
{
    return go_to(core, Q(pc) + 4);
}

static bool go_on_with(const bh_core_t *core, uint32_t rd, uint32_t result)
{
    write_register(core, rd, result);
    return go_on(core);
}

static bool go_on_as(const bh_core_t *core, bh_core_status_t status)
{
    Q(status) = status;
    return go_on(core);
}

static bool jump(const bh_core_t *core, const bh_instruction_t *instruction, uint32_t target)
{
    if (target % 4)
        return trap(core, BH_CAUSE_MISALIGNED_JUMP, target);
    if (instruction->op == BH_OP_JAL || instruction->op == BH_OP_JALR) {
        write_register(core, instruction->rd, Q(pc) + 4);
        Q(depth) = bh_depth_after_jump(instruction, Q(depth));
    }
    return go_to(core, target);
}

static bool access_memory(const bh_core_t *core, const bh_instruction_t *instruction,
                          bh_access_t kind)
{
    const bool loads = kind == BH_ACCESS_LOAD, remote = kind >= BH_ACCESS_PUT;
    const uint32_t address = Q(registers[instruction->rs1]) + instruction->immediate;
    const uint32_t bytes = remote ? 4 : bh_access_bytes(instruction);
    bh_core_access_t access = {.kind = kind,
                               .address = address,
                               .data = Q(registers[instruction->rs2]) << 8 * (address % 4),
                               .bytes = bh_byte_enables(address, bytes),
                               .rank = remote ? Q(registers[instruction->rs3]) : 0};
    if (remote && access.rank >= core->size)
        return trap(core, BH_CAUSE_BAD_RANK, access.rank);
    if (address & (bytes - 1))
        return trap(core, loads ? BH_CAUSE_MISALIGNED_LOAD : BH_CAUSE_MISALIGNED_STORE, address);

    switch (core->memory(core->owner, &access)) {
    case BH_MEMORY_UNMAPPED:
        return trap(core, loads ? BH_CAUSE_LOAD_FAULT : BH_CAUSE_STORE_FAULT, address);
    case BH_MEMORY_WAIT: return false;
    default:
        return loads
                   ? go_on_with(core, instruction->rd, bh_extend(instruction, address, access.data))
                   : go_on(core);
    }
}

static bool compute_float(const bh_core_t *core, const bh_instruction_t *instruction)
{
    const uint32_t a = Q(registers[instruction->rs1]);
    const bh_fpu_result_t fpu =
        bh_fpu_execute(instruction->word, Q(fcsr) >> BH_FRM_SHIFT, a,
                       Q(registers[instruction->rs2]), Q(registers[instruction->rs3]), a);
    if (!fpu.legal)
        return trap(core, BH_CAUSE_ILLEGAL, instruction->word);
    Q(fcsr) |= fpu.flags;
    return go_on_with(core, instruction->rd, fpu.result);
}

static bool call_environment(const bh_core_t *core)
{
    const uint32_t call = Q(registers[BH_A7]);
    if (!core->is_cp && call == BH_ECALL_WRITE)
        return go_on_as(core, BH_CORE_CALLING);
    if (!core->is_cp && call == BH_ECALL_EXIT)
        return go_on_as(core, Q(registers[BH_A0]) ? BH_CORE_FAILED : BH_CORE_IDLE);
    return trap(core, BH_CAUSE_ECALL, call);
}

static bool enter_arm(const bh_core_t *core, uint32_t arm)
{
    if (arm >= BH_MAX_ARMS || Q(path) >> BH_ARM_BITS * (BH_MAX_REGION_DEPTH - 1))
        return trap(core, BH_CAUSE_BAD_ARM, arm);
    Q(path) = (uint16_t)(Q(path) << BH_ARM_BITS | (arm + 1));
    return go_on(core);
}

static bool meet(const bh_core_t *core, const bh_instruction_t *instruction)
{
    const bh_operation_t operation = instruction->rs2 % 8;
    if (operation == BH_OPERATION_NONE || (operation == BH_OPERATION_JOIN && !Q(path)))
        return trap(core, BH_CAUSE_ILLEGAL, instruction->word);
    if (operation == BH_OPERATION_JOIN)
        Q(path) >>= BH_ARM_BITS;
    Q(operation) = operation;
    return go_on_as(core, BH_CORE_MEETING);
}

static bool is_allowed(const bh_core_t *core, bh_op_t op)
{
    switch (op) {
    case BH_OP_PUT:
    case BH_OP_REMOTE_ADD:
    case BH_OP_BARRIER:
    case BH_OP_MEET:
    case BH_OP_FORK: return !core->is_cp;
    case BH_OP_WFI:
    case BH_OP_MRET: return Q(machine_mode);
    /* A sequencer would not see code that a PE has changed. */
    case BH_OP_FENCE_I: return !core->broadcast;
    default: return true;
    }
}

bool bh_core_execute(const bh_core_t *core, const bh_instruction_t *instruction)
{
    const bh_op_t op = is_allowed(core, instruction->op) ? instruction->op : BH_OP_ILLEGAL;
    const uint32_t pc = Q(pc), immediate = instruction->immediate;
    const uint32_t a = Q(registers[instruction->rs1]);
    const uint32_t b = Q(registers[instruction->rs2]);
    uint32_t csr = 0;

    switch (op) {
        BH_ALU_OPERATIONS(BH_CASE)
        BH_DIVISIONS(BH_CASE)
        return go_on_with(core, instruction->rd, bh_compute(op, a, b + immediate));
        BH_BRANCH_CONDITIONS(BH_CASE)
        return bh_compute(op, a, b) ? jump(core, instruction, pc + immediate) : go_on(core);
    case BH_OP_AUIPC: return go_on_with(core, instruction->rd, pc + immediate);
    case BH_OP_JAL: return jump(core, instruction, pc + immediate);
    case BH_OP_JALR: return jump(core, instruction, (a + immediate) & ~1U);
    case BH_OP_LOAD: return access_memory(core, instruction, BH_ACCESS_LOAD);
    case BH_OP_STORE: return access_memory(core, instruction, BH_ACCESS_STORE);
    case BH_OP_PUT: return access_memory(core, instruction, BH_ACCESS_PUT);
    case BH_OP_REMOTE_ADD: return access_memory(core, instruction, BH_ACCESS_ADD);
    case BH_OP_BARRIER: return go_on_as(core, BH_CORE_BARRIER);
    case BH_OP_MEET: return meet(core, instruction);
    case BH_OP_FORK: return enter_arm(core, a);
    case BH_OP_FLOAT: return compute_float(core, instruction);
    case BH_OP_FENCE:
    case BH_OP_FENCE_I: return go_on(core);
    case BH_OP_ECALL: return call_environment(core);
    case BH_OP_EBREAK: return trap(core, BH_CAUSE_BREAKPOINT, 0);
    case BH_OP_WFI: return go_on_as(core, BH_CORE_SLEEPING);
    case BH_OP_MRET: Q(machine_mode) = false; return go_to(core, Q(mepc));
    case BH_OP_CSR:
        if (bh_csr_execute(core, instruction, &csr))
            return go_on_with(core, instruction->rd, csr);
        break;
    default: break;
    }
    return trap(core, BH_CAUSE_ILLEGAL, instruction->word);
}

bool bh_core_step(const bh_core_t *core, uint32_t word, uint32_t pace)
{
    if (++Q(progress) < bh_frames(word) * (pace + 1))
        return false;
    Q(progress) = 0;
    const bh_instruction_t instruction = bh_decode(word);
    return bh_core_execute(core, &instruction);
}

static void release(const bh_core_t *core, const bh_bus_word_t *word)
{
    const bh_operation_t operation = word->bytes % 8;
    if (Q(status) == BH_CORE_BARRIER && operation == BH_OPERATION_NONE) {
        Q(status) = BH_CORE_RUNNING;
    } else if (Q(status) == BH_CORE_MEETING && operation == Q(operation) &&
               word->address == bh_region_scope(Q(path), operation)) {
        Q(status) = BH_CORE_RUNNING;
        if (operation != BH_OPERATION_JOIN)
            write_register(core, BH_A0, word->data);
    }
}

void bh_core_obey(const bh_core_t *core, const bh_bus_word_t *word)
{
    switch (word->kind) {
    case BH_WORD_START:
        Q(status) = BH_CORE_RUNNING;
        Q(depth) = 0;
        Q(progress) = 0;
        Q(path) = 0;
        Q(fcsr) = 0;
        write_register(core, BH_SP, word->data);
        go_to(core, BH_LOCAL_BASE | (word->address & ~3U));
        break;
    case BH_WORD_HALT:
        Q(status) = BH_CORE_IDLE;
        Q(progress) = 0;
        break;
    case BH_WORD_RESUME:
        if (Q(status) == BH_CORE_CALLING) {
            Q(status) = BH_CORE_RUNNING;
            write_register(core, BH_A0, word->data);
        }
        break;
    case BH_WORD_RELEASE: release(core, word); break;
    default: break;
    }
}

uint32_t bh_core_peek(const bh_core_t *core, uint32_t which)
{
    switch (which % 64) {
    case BH_PEEK_PC: return Q(pc);
    case BH_PEEK_CAUSE: return Q(cause);
    case BH_PEEK_TRAP_VALUE: return Q(trap_value);
    default: return Q(registers[which % BH_F0]);
    }
}
