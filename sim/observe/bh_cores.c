#include "sim/observe/bh_cores.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The cores of one kind of block. */
typedef struct {
    bh_cores_t *cores;
    bh_block_kind_t block;
    const char *prefix;
    uint32_t first;
} family_t;

/* Sets one member of each core's state, which is a whole view or else a pointer. */
static void bind(const family_t *family, const char *prefix, const char *name, size_t offset,
                 bool is_view)
{
    bh_engine_t *engine = family->cores->engine;
    char path[64];
    snprintf(path, sizeof path, "%s%s", prefix, name);
    const uint32_t index = bh_register_find(family->block, path);
    const uint32_t instances = bh_block_instances(&engine->machine, family->block);
    for (uint32_t i = 0; i < instances; i++) {
        const bh_view_t view = engine->ops->view(engine, index, i);
        memcpy((char *)&family->cores->at[family->first + i] + offset, &view,
               is_view ? sizeof view : sizeof view.first);
    }
}

#define BIND(prefix, name, member)                                                                 \
    bind(&family, prefix, name, offsetof(bh_core_state_t, member),                                 \
         __builtin_types_compatible_p(__typeof__(family.cores->at->member), bh_view_t))

static void bind_cores(family_t family)
{
    BIND(family.prefix, "u_core.pc_q", pc);
    BIND(family.prefix, "u_core.status_q", status);
    BIND(family.prefix, "u_core.progress_q", progress);
    BIND(family.prefix, "u_core.depth_q", depth);
    BIND(family.prefix, "u_core.fcsr_q", fcsr);
    BIND(family.prefix, "u_core.cause_q", cause);
    BIND(family.prefix, "u_core.machine_mode_q", machine_mode);
    BIND(family.prefix, "u_core.registers_q", registers);
    if (family.block != BH_BLOCK_TILE) {
        BIND("u_cp.", "task_q", memory);
        BIND("u_cp.", "firmware_q", firmware);
        return;
    }
    BIND("u_pe.", "memory_q", memory);
    BIND("u_pe.", "enrolled_q", enrolled);
    BIND("u_pe.", "slot_q", slot);
    BIND("u_pe.", "spare_slots_q", spare_slots);
    BIND("u_pe.", "u_core.path_q", path);
    BIND("u_pe.", "fetching_q", fetching);
    BIND("u_pe.", "phase_q", phase);
    BIND("u_pe.", "rank_q", rank);
    BIND("u_pe.", "shape_q", shape);
    BIND("u_router.", "out_valid_q", outputs);
    BIND("u_router.", "out_retry_q", retries);
    BIND("u_router.", "out_flits_q", output_flits);
}

static void bind_all(bh_cores_t *cores)
{
    bh_engine_t *engine = cores->engine;
    bind_cores((family_t){cores, BH_BLOCK_TILE, "u_pe.", 0});
    bind_cores((family_t){cores, BH_BLOCK_LEVEL_CONTROL, "u_cp.", cores->pes});
    bind_cores((family_t){cores, BH_BLOCK_UPPER_CONTROL, "u_cp.", cores->count - 1});
    const uint32_t word = bh_register_find(BH_BLOCK_BUS_STAGE, "word_q");
    const uint32_t stages =
        bh_block_instances(&engine->machine, BH_BLOCK_BUS_STAGE) / engine->machine.h;
    for (uint32_t level = 0; level < engine->machine.h; level++)
        cores->bus_words[level] = engine->ops->view(engine, word, (level + 1) * stages - 1).first;
    cores->bus_word_bytes = bh_registers[word].element_bytes;
    cores->command_register = bh_register_find(BH_BLOCK_CONTEXT, "command_q");
    cores->code_register = bh_register_find(BH_BLOCK_CONTEXT, "u_sequencer.code_q");
    cores->commands = engine->ops->view(engine, cores->command_register, 0).first;
}

bh_status_t bh_cores_open(bh_cores_t *out, bh_engine_t *engine, bh_software_t *software,
                          bh_error_t *err)
{
    const uint32_t pes = bh_machine_pes(&engine->machine), count = pes + engine->machine.h + 1;
    *out = (bh_cores_t){.engine = engine,
                        .software = software,
                        .pes = pes,
                        .count = count,
                        .pe_kinds = bh_machine_pe_kinds(&engine->machine),
                        .at = calloc(count, sizeof *out->at)};
    if (!out->at)
        return BH_OUT_OF_MEMORY(err);
    bind_all(out);
    return BH_OK;
}

void bh_cores_close(bh_cores_t *cores)
{
    free(cores->at);
    cores->at = NULL;
}

void bh_cores_follow(bh_cores_t *cores)
{
    if (cores->engine->ops->view(cores->engine, cores->command_register, 0).first !=
        cores->commands)
        bind_all(cores);
    if (cores->software->follow_subtasks)
        cores->software->follow_subtasks(cores);
}

uint32_t *bh_core_word(const bh_cores_t *cores, uint32_t core, uint32_t address)
{
    const bool is_cp = bh_core_is_cp(cores, core);
    if (address - BH_LOCAL_BASE <
        (is_cp ? BH_CP_TASK_BYTES : bh_machine_node_bytes(&cores->engine->machine, core)))
        return bh_word_of(cores->at[core].memory, (address - BH_LOCAL_BASE) / 4);
    if (is_cp && address - BH_FIRMWARE_BASE < BH_FIRMWARE_BYTES)
        return bh_word_of(cores->at[core].firmware, (address - BH_FIRMWARE_BASE) / 4);
    return NULL;
}

static uint32_t context_of(const bh_cores_t *cores, uint32_t pe)
{
    return cores->at[pe].shape->first_level * cores->engine->machine.slots + *cores->at[pe].slot;
}

bh_command_t bh_core_command(const bh_cores_t *cores, uint32_t pe)
{
    bh_engine_t *engine = cores->engine;
    const uint32_t context = context_of(cores, pe);
    if (!*cores->at[pe].enrolled || context >= engine->machine.h * engine->machine.slots)
        return BH_COMMAND_NONE;
    return *engine->ops->view(engine, cores->command_register, context).first;
}

uint32_t bh_core_fetch(const bh_cores_t *cores, uint32_t core, uint32_t pc)
{
    bh_engine_t *engine = cores->engine;
    if (!bh_core_is_cp(cores, core) && bh_core_command(cores, core) == BH_COMMAND_SIMD)
        return *bh_word_of(engine->ops->view(engine, cores->code_register, context_of(cores, core)),
                           pc % BH_PE_MAX_BYTES / 4);
    const uint32_t *word = bh_core_word(cores, core, pc);
    return word ? *word : 0;
}

uint32_t bh_core_of_rank(const bh_cores_t *cores, uint32_t pe, uint32_t rank)
{
    const bh_machine_t *machine = &cores->engine->machine;
    const bh_shape_t shape = *cores->at[pe].shape;
    const uint32_t address = pe % (1U << bh_machine_dimensions(machine));
    const bh_box_t box = {shape.first_level, shape.levels, address & ~shape.free_mask,
                          shape.free_mask};
    return bh_box_node(box, machine, rank);
}

static bool has_core(const bh_cores_t *cores, const bh_live_task_t *task, uint32_t core)
{
    if (!task->serial || bh_task_is_serial(task) != bh_core_is_cp(cores, core))
        return false;
    return bh_task_is_serial(task)
               ? bh_task_core(cores, task, 0) == core
               : bh_box_holds(bh_descriptor_box(&task->descriptor), &cores->engine->machine, core);
}

/* A serial sub-task and a task of the monitor's may both want a CP. The earlier has it. */
static bh_live_task_t *task_on_cp(const bh_cores_t *cores, uint32_t cp)
{
    const bool is_upper = cp + 1 == cores->count;
    bh_live_task_t *earliest = NULL;
    bh_live_task_t *task =
        &cores->software->tasks[is_upper ? BH_HIGH_LEVEL_TASK : bh_task_index(cp - cores->pes, 0)];
    for (uint32_t left = is_upper ? 1 : cores->engine->machine.slots; left; left--, task++)
        if (has_core(cores, task, cp) && (!earliest || task->serial < earliest->serial))
            earliest = task;
    return earliest;
}

bh_live_task_t *bh_core_task(const bh_cores_t *cores, uint32_t core)
{
    bh_live_task_t *tasks = cores->software->tasks;
    if (bh_core_is_cp(cores, core))
        return task_on_cp(cores, core);
    const bh_core_state_t *state = &cores->at[core];
    const uint32_t likeliest = bh_task_index(state->shape->first_level, *state->slot);
    if (likeliest < BH_MAX_LIVE_TASKS && has_core(cores, &tasks[likeliest], core))
        return &tasks[likeliest];
    for (uint32_t i = 0; i < bh_task_index(cores->engine->machine.h, 0); i++)
        if (has_core(cores, &tasks[i], core))
            return &tasks[i];
    return NULL;
}

uint32_t bh_task_core(const bh_cores_t *cores, const bh_live_task_t *task, uint32_t rank)
{
    if (bh_task_is_high_level(task))
        return cores->count - 1;
    return bh_task_is_serial(task)
               ? cores->pes + task->descriptor.first_level
               : bh_box_node(bh_descriptor_box(&task->descriptor), &cores->engine->machine, rank);
}

bh_binary_t *bh_core_binary(const bh_cores_t *cores, uint32_t core, uint32_t pc)
{
    if (pc < BH_LOCAL_BASE)
        return cores->software->firmware;
    const bh_live_task_t *task = bh_core_task(cores, core);
    return task ? task->binary : NULL;
}

bh_core_name_t bh_core_name(const bh_cores_t *cores, uint32_t core)
{
    bh_core_name_t name = {"upper CP"};
    if (core < cores->pes)
        snprintf(name.text, sizeof name.text, "PE %u", core);
    else if (core + 1 < cores->count)
        snprintf(name.text, sizeof name.text, "CP %u", core - cores->pes);
    return name;
}
