#include "sim/observe/bh_forecast.h"

#include "csim/core/bh_core.h"

void bh_forecast_start(bh_forecast_t *out, const bh_cores_t *cores, uint32_t core)
{
    const bh_core_state_t *state = &cores->at[core];
    *out = (bh_forecast_t){.cores = cores,
                           .core = core,
                           .pc = *state->pc,
                           .fcsr = *state->fcsr,
                           .depth = *state->depth};
    for (uint32_t i = 0; i < BH_REGISTERS; i++)
        out->registers[i] = *bh_word_of(state->registers, i);
}

uint32_t *bh_forecast_word(bh_forecast_t *forecast, uint32_t address)
{
    for (uint32_t i = 0; i < forecast->stored_count; i++)
        if (forecast->stored[i].address == (address & ~3U))
            return &forecast->stored[i].value;
    return bh_core_word(forecast->cores, forecast->core, address);
}

static bh_memory_answer_t access_memory(void *owner, bh_core_access_t *access)
{
    bh_forecast_t *forecast = owner;
    uint32_t *word = bh_forecast_word(forecast, access->address);
    if (!word || (access->address < BH_LOCAL_BASE && forecast->pc >= BH_LOCAL_BASE))
        return BH_MEMORY_UNMAPPED;
    if (access->kind != BH_ACCESS_STORE) {
        access->data = *word;
        return BH_MEMORY_DONE;
    }
    const uint32_t value = bh_merge(*word, access->data, access->bytes);
    if (word == bh_core_word(forecast->cores, forecast->core, access->address)) {
        if (forecast->stored_count == BH_FORECAST_WORDS)
            return BH_MEMORY_WAIT;
        forecast->stored[forecast->stored_count].address = access->address & ~3U;
        word = &forecast->stored[forecast->stored_count++].value;
    }
    *word = value;
    return BH_MEMORY_DONE;
}

static bool needs_only_the_core(bh_op_t op, bool in_firmware)
{
    return op <= BH_OP_FLOAT || op == BH_OP_PUT || op == BH_OP_REMOTE_ADD || op == BH_OP_BARRIER ||
           op == BH_OP_FENCE || (op == BH_OP_CSR && !in_firmware);
}

static bh_core_t core_of(bh_forecast_t *forecast, bh_core_group_t *group)
{
    const bh_core_state_t *state = &forecast->cores->at[forecast->core];
    const bool is_cp = bh_core_is_cp(forecast->cores, forecast->core);
    const bh_shape_t shape = is_cp ? (bh_shape_t){.levels = 1} : *state->shape;
    return (bh_core_t){
        .group = group,
        .is_cp = is_cp,
        .rank = is_cp ? 0 : *state->rank,
        .size = (uint32_t)shape.levels << shape.dimensions,
        .memory_bytes =
            is_cp ? BH_CP_TASK_BYTES
                  : bh_machine_node_bytes(&forecast->cores->engine->machine, forecast->core),
        .pe_kinds = &forecast->cores->pe_kinds,
        .shape = shape,
        .memory = access_memory,
        .owner = forecast};
}

bool bh_forecast_step(bh_forecast_t *forecast, const bh_instruction_t *instruction)
{
    const bool in_firmware = forecast->pc < BH_LOCAL_BASE;
    if (!needs_only_the_core(instruction->op, in_firmware))
        return false;

    /* Only what this instruction can read of lane 0 is filled in. */
    bh_core_group_t group;
    const uint8_t used[] = {instruction->rd, instruction->rs1, instruction->rs2, instruction->rs3};
    for (size_t i = 0; i < sizeof used; i++)
        group.registers[used[i]][0] = forecast->registers[used[i]];
    group.pc[0] = group.mtvec[0] = forecast->pc;
    group.fcsr[0] = forecast->fcsr;
    group.depth[0] = forecast->depth;
    group.status[0] = BH_CORE_RUNNING;
    group.machine_mode[0] = in_firmware;

    const bh_core_t core = core_of(forecast, &group);
    if (!bh_core_execute(&core, instruction) || group.status[0] == BH_CORE_TRAPPED ||
        group.machine_mode[0] != in_firmware)
        return false;
    forecast->registers[instruction->rd] = group.registers[instruction->rd][0];
    forecast->pc = group.pc[0];
    forecast->fcsr = (uint8_t)group.fcsr[0];
    forecast->depth = group.depth[0];
    return true;
}
