#include "host/driver/bh_explain.h"

#include <stdio.h>
#include <string.h>

#include "host/driver/bh_console.h"
#include "host/driver/bh_oversight.h"
#include "sim/bh_inspect.h"

static bh_status_t explain_trap(const char *core, bh_binary_t *binary, uint32_t cause, uint32_t pc,
                                uint32_t value, bh_error_t *err)
{
    static const char *const with_address[] = {
        [BH_CAUSE_MISALIGNED_JUMP] = "misaligned jump to",
        [BH_CAUSE_FETCH_FAULT] = "instruction fetch from unmapped address",
        [BH_CAUSE_ILLEGAL] = "illegal instruction",
        [BH_CAUSE_MISALIGNED_LOAD] = "misaligned load from",
        [BH_CAUSE_LOAD_FAULT] = "load from unmapped address",
        [BH_CAUSE_MISALIGNED_STORE] = "misaligned store to",
        [BH_CAUSE_STORE_FAULT] = "store to unmapped address",
    };
    enum { FENCE_I_MASK = 0x707F, FENCE_I = 0x100F, OPCODE_MASK = 0x7F, CUSTOM_0 = 0x0B };
    char what[160];
    if (cause == BH_CAUSE_BREAKPOINT)
        snprintf(what, sizeof what, "breakpoint (ebreak)");
    else if (cause == BH_CAUSE_ECALL)
        snprintf(what, sizeof what, "unknown ecall %u; only %u (write) and %u (exit) exist", value,
                 BH_ECALL_WRITE, BH_ECALL_EXIT);
    else if (cause == BH_CAUSE_STACK_OVERFLOW)
        snprintf(what, sizeof what,
                 "stack overflow; the stack has %u bytes less any heap, so make large variables "
                 "static or recursion shallower",
                 value);
    else if (cause == BH_CAUSE_BAD_RANK)
        snprintf(what, sizeof what, "remote store to rank %u, which is outside the partition",
                 value);
    else if (cause == BH_CAUSE_BAD_ARM && value >= BH_MAX_ARMS)
        snprintf(what, sizeof what, "arm %u of a region; arms go from 0 to %u", value,
                 BH_MAX_ARMS - 1);
    else if (cause == BH_CAUSE_BAD_ARM)
        snprintf(what, sizeof what, "regions nest more than %u deep", BH_MAX_REGION_DEPTH);
    else if (cause == BH_CAUSE_ILLEGAL && (value & FENCE_I_MASK) == FENCE_I)
        snprintf(what, sizeof what, "illegal instruction: fence.i needs --mode mimd");
    else if (cause == BH_CAUSE_ILLEGAL && (value & OPCODE_MASK) == CUSTOM_0)
        snprintf(what, sizeof what,
                 "illegal instruction 0x%08x; a CP has no barriers, remote stores, reductions or "
                 "regions, and a PE can join only inside a region",
                 value);
    else if (cause == BH_CAUSE_ILLEGAL && value % 4 != 3 && (uint16_t)value)
        snprintf(
            what, sizeof what,
            "illegal instruction 0x%08x; if it is a compressed one, compile with -march=rv32imf",
            value);
    else if (cause < BH_COUNT_OF(with_address))
        snprintf(what, sizeof what, "%s 0x%08x", with_address[cause], value);
    else
        snprintf(what, sizeof what, "cause %u", cause);
    return BH_FAIL(err, BH_ERR_TRAP, "%s trapped at %s: %s", core, bh_describe_pc(binary, pc).text,
                   what);
}

bh_status_t bh_explain_task(const bh_machine_t *machine, const bh_driver_event_t *event,
                            bh_error_t *err)
{
    const bh_completion_t *completion = &event->completion;
    char core[64];
    bh_name_core(&event->task, completion->rank, core, sizeof core);
    if (event->task.kind == BH_MESSAGE_RUN) {
        const uint32_t node =
            bh_box_node(bh_descriptor_box(&event->task), machine, completion->rank);
        const uint32_t per_level = 1U << bh_machine_dimensions(machine);
        const size_t used = strlen(core);
        snprintf(core + used, sizeof core - used, " (level %u, address %u)", node / per_level,
                 node % per_level);
    }
    switch (completion->outcome) {
    case BH_OUTCOME_SUCCESS: return BH_OK;
    case BH_OUTCOME_FAILURE:
        return BH_FAIL(err, BH_ERR_PROGRAM, "%s ended with status %d", core,
                       (int32_t)completion->cause);
    case BH_OUTCOME_TRAP:
        return explain_trap(core, event->binary, completion->cause, completion->pc,
                            completion->trap_value, err);
    case BH_OUTCOME_KILLED: return BH_FAIL(err, BH_ERR_LIMIT, "the task was stopped");
    default:
        return BH_FAIL(err, BH_ERR_INPUT,
                       "CP %u refused the task: its code or a transfer does not fit the memory",
                       event->task.first_level);
    }
}

static uint32_t cp_register(bh_engine_t *engine, uint32_t cp, const char *name)
{
    return cp == engine->machine.h
               ? (uint32_t)bh_inspect(engine, BH_BLOCK_UPPER_CONTROL, 0, name, 0)
               : (uint32_t)bh_inspect(engine, BH_BLOCK_LEVEL_CONTROL, cp, name, 0);
}

bh_status_t bh_explain_firmware_trap(bh_engine_t *engine, bh_binary_t *firmware, bh_error_t *err)
{
    BH_TRY(engine->ops->settle(engine, err));
    uint32_t cp = 0;
    while (cp < engine->machine.h &&
           cp_register(engine, cp, "u_cp.u_core.status_q") != BH_CORE_TRAPPED)
        cp++;
    char core[48] = "the firmware of the upper CP";
    if (cp < engine->machine.h)
        snprintf(core, sizeof core, "the firmware of CP %u", cp);
    return explain_trap(core, firmware, cp_register(engine, cp, "u_cp.u_core.cause_q"),
                        cp_register(engine, cp, "u_cp.u_core.pc_q"),
                        cp_register(engine, cp, "u_cp.u_core.trap_value_q"), err);
}
