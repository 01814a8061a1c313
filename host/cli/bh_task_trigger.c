#include "host/cli/bh_task_trigger.h"

#include "host/common/bh_number.h"

static void on_start(void *user, const bh_record_t *record, const bh_candidates_t *candidates,
                     size_t chosen)
{
    (void)candidates, (void)chosen;
    bh_task_trigger_t *trigger = user;
    if (++trigger->started == trigger->number ||
        record->task->signature->primitive == trigger->primitive)
        bh_wave_trigger(trigger->simulation->settings.engine.wave,
                        bh_driver_cycle(trigger->simulation->driver));
}

void bh_task_trigger_install(bh_task_trigger_t *trigger, const bh_simulation_t *simulation,
                             bh_programs_t *programs)
{
    if (!simulation->rtl.trigger_task)
        return;
    trigger->simulation = simulation;
    programs->settings.on_start = on_start;
    programs->settings.user = trigger;
}

bh_status_t bh_task_trigger_check(bh_task_trigger_t *trigger, bh_programs_t *programs,
                                  bh_error_t *err)
{
    const char *task = trigger->simulation ? trigger->simulation->rtl.trigger_task : NULL;
    if (!task || (bh_parse_count(task, &trigger->number) && trigger->number))
        return BH_OK;
    BH_TRY(bh_kb_find(programs->kb, task, &trigger->primitive, err));
    bh_nearest_t nearest = {.wanted = task};
    for (size_t program = 0; program < programs->count; program++) {
        const bh_dataflow_t *dataflow = bh_monitor_outcome(programs->monitor, program)->dataflow;
        for (size_t i = 0; i < dataflow->call_count; i++) {
            if (dataflow->calls[i].signature->primitive == trigger->primitive)
                return BH_OK;
            bh_nearest_offer(&nearest, dataflow->calls[i].signature->primitive->name);
        }
    }
    return BH_FAIL(err, BH_ERR_INPUT, "--wave-trigger task=%s: the run has no such task%s", task,
                   nearest.best ? bh_nearest_hint(&nearest).text
                                : "; give a primitive that it calls, or a number from 1");
}
