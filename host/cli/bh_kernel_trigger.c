#include "host/cli/bh_kernel_trigger.h"

static bool is_in_scope(const bh_selection_t *scope, const bh_cores_t *cores, uint32_t core)
{
    const bh_machine_t *machine = &cores->engine->machine;
    if (core + 1 == cores->count)
        return bh_selection_has(scope, machine, BH_BLOCK_UPPER_CONTROL, 0);
    return bh_core_is_cp(cores, core)
               ? bh_selection_has(scope, machine, BH_BLOCK_LEVEL_CONTROL, core - cores->pes)
               : bh_selection_has(scope, machine, BH_BLOCK_TILE, core);
}

static bool counts(const bh_selection_t *scope, const bh_cores_t *cores, uint32_t core)
{
    if (is_in_scope(scope, cores, core))
        return true;
    for (uint32_t other = 0; other < cores->count; other++)
        if (is_in_scope(scope, cores, other))
            return false;
    return true;
}

static uint32_t address_in(bh_kernel_trigger_t *trigger, const bh_cores_t *cores,
                           const bh_live_task_t *task)
{
    const size_t index = (size_t)(task - cores->software->tasks);
    if (trigger->tasks[index].serial != task->serial) {
        const bh_elf_symbol_t *symbol = bh_binary_symbol_named(task->binary, trigger->function);
        trigger->tasks[index].serial = task->serial;
        trigger->tasks[index].address = symbol && symbol->is_code ? symbol->address : 0;
    }
    return trigger->tasks[index].address;
}

static bh_status_t before(bh_observer_t *self, bh_cycle_t *cycle, bh_error_t *err)
{
    (void)err;
    bh_kernel_trigger_t *trigger = (bh_kernel_trigger_t *)self;
    const bh_cores_t *cores = &cycle->cores;
    for (uint32_t core = 0; core < cores->count; core++) {
        const bh_core_state_t *state = &cores->at[core];
        const bh_live_task_t *task =
            *state->status == BH_CORE_RUNNING ? bh_core_task(cores, core) : NULL;
        if (task && *state->pc == address_in(trigger, cores, task) &&
            counts(trigger->scope, cores, core)) {
            bh_wave_trigger(trigger->wave, cycle->number);
            self->end = cycle->number + 1;
        }
    }
    return BH_OK;
}

bh_kernel_trigger_t bh_kernel_trigger(const char *function, bh_wave_t *wave,
                                      const bh_wave_options_t *options)
{
    return (bh_kernel_trigger_t){
        .observer = {.sees = BH_SEE_PES, .from = options->from, .before = before},
        .function = function,
        .wave = wave,
        .scope = &options->scope};
}
