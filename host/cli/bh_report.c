#include "host/cli/bh_report.h"

#include <inttypes.h>
#include <math.h>

#include "host/cli/bh_invocation.h"
#include "host/traffic/bh_link_meters.h"

enum { FORMAT = 1 };

/* Adds the keys of `more` to `object`. */
static json_t *merge(json_t *object, json_t *more)
{
    if (json_object_update_new(object, more) == 0)
        return object;
    json_decref(object);
    return NULL;
}

static json_t *append(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

static json_t *describe_simulation(const bh_simulation_t *simulation)
{
    const bh_machine_t *machine = &simulation->settings.engine.machine;
    const bh_totals_t *totals = &simulation->totals;
    const bh_link_totals_t links = bh_link_totals(bh_driver_engine(simulation->driver));
    return json_pack("{si ss so so ss s{si si si si si si si} sI sI sI sI so}", "format", FORMAT,
                     "version", BH_VERSION, "command", bh_invocation_json(), "inputs",
                     simulation->inputs ? json_incref(simulation->inputs) : json_array(), "engine",
                     bh_engine_names[simulation->settings.engine.kind], "machine", "h", machine->h,
                     "k", machine->k, "s", machine->s, "pes", bh_machine_pes(machine), "slots",
                     machine->slots, "pe_memory_kib", machine->pe_bytes / 1024, "queue_depth",
                     machine->queue_depth, "cycles", (json_int_t)totals->cycles, "pe_instructions",
                     (json_int_t)totals->pe_instructions, "tuned_instructions",
                     (json_int_t)totals->tuned_instructions, "retries", (json_int_t)links.retries,
                     "state_hash", json_sprintf("%016" PRIx64, totals->state_hash));
}

static json_t *describe_place(bh_box_t box, uint32_t slot, uint32_t spare_slots)
{
    if (bh_box_is_a_cp(box))
        return json_pack("{si si si}", "pes", 0, "cp", box.first_level, "slot", slot);
    return json_pack("{si s{si si si si} si si}", "pes", bh_box_size(box), "box", "first_level",
                     box.first_level, "levels", box.levels, "base", box.base, "free_mask",
                     box.free_mask, "slot", slot, "streams", 1 + __builtin_popcount(spare_slots));
}

static json_t *describe_phases(const bh_completion_t *end)
{
    return json_pack(
        "{sI sI sI sI sI}", "start", (json_int_t)end->started, "end", (json_int_t)end->ended,
        "load_cycles", (json_int_t)(end->loaded - end->started), "run_cycles",
        (json_int_t)(end->ran - end->loaded), "unload_cycles", (json_int_t)(end->ended - end->ran));
}

static json_t *describe_lanes(const bh_completion_t *end, uint64_t instructions, uint32_t pes)
{
    const double offered = (double)end->broadcasts * pes;
    return json_pack("{sI sI so}", "pe_instructions", (json_int_t)instructions, "broadcasts",
                     (json_int_t)end->broadcasts, "lane_use",
                     offered > 0 ? json_real((double)instructions / offered) : json_null());
}

/* The names of the arrays whose bits are set. */
static json_t *describe_arrays(const bh_task_t *task, uint32_t operands)
{
    json_t *names = json_array();
    BH_FOR_EACH_BIT (i, operands)
        names = append(names, json_string(task->operands[i].spans->store->datum->name));
    return names;
}

static json_t *describe_subtasks(const bh_subtasks_t *subtasks, uint32_t slot)
{
    json_t *list = json_array();
    for (size_t i = 0; i < subtasks->run_count; i++) {
        const bh_subtask_run_t *run = &subtasks->runs[i];
        json_t *item = json_pack("{ss ss ss}", "primitive", run->primitive->name, "network",
                                 bh_network_names[run->network], "mode", bh_mode_names[run->mode]);
        item = merge(item, describe_place(run->box, slot, 0));
        list = append(list, merge(item, describe_phases(&run->completion)));
    }
    return json_pack("{sI so}", "subtask_count", (json_int_t)subtasks->count, "subtasks", list);
}

static json_t *describe_choice(const bh_record_t *record)
{
    const bh_task_t *task = record->task;
    const bh_plan_t *plan = &record->plan;
    json_t *choice = json_pack(
        "{ss ss ss si si si so so so}", "primitive", task->signature->primitive->name, "network",
        bh_network_names[plan->fit.alternative->network], "mode", bh_mode_names[plan->fit.mode],
        "line", bh_position_line(task->position), "calls", task->calls ? task->calls : 1,
        "pe_bytes", (int)plan->fit.bytes, "loaded", describe_arrays(task, plan->loads), "resident",
        describe_arrays(task, plan->resident), "unloaded", describe_arrays(task, plan->unloads));
    if (record->subtasks)
        choice = merge(choice, describe_subtasks(record->subtasks, record->slot));
    if (task->pass)
        choice =
            merge(choice, json_pack("{si si}", "pass", task->pass, "passes", task->pass_count));
    return merge(choice, describe_lanes(&record->completion, record->pe_instructions,
                                        bh_box_size(record->box)));
}

static json_t *describe_records(const bh_monitor_t *monitor, bool tasks)
{
    size_t count;
    const bh_record_t *records = bh_monitor_records(monitor, &count);
    json_t *list = json_array();
    for (const bh_record_t *record = records; count--; record++) {
        if (tasks != (record->task != NULL))
            continue;
        json_t *item = tasks ? describe_choice(record) : json_pack("{ss}", "array", record->array);
        item = merge(item, describe_place(record->box, record->slot, record->spare_slots));
        item = merge(item, describe_phases(&record->completion));
        item = merge(item, json_pack("{sI sI}", "predicted_cycles",
                                     (json_int_t)llround(bh_cost_total(record->plan.cost)),
                                     "program", (json_int_t)record->program));
        list = append(list, item);
    }
    return list;
}

static json_t *describe_programs(const bh_monitor_t *monitor)
{
    json_t *list = json_array();
    for (size_t i = 0; i < bh_monitor_program_count(monitor); i++) {
        const bh_program_outcome_t *outcome = bh_monitor_outcome(monitor, i);
        list =
            append(list, json_pack("{so sI sI si}", "path", bh_json_text(outcome->dataflow->path),
                                   "arrival", (json_int_t)outcome->arrival, "end",
                                   (json_int_t)outcome->end, "status", outcome->status));
    }
    return list;
}

json_t *bh_report_of_run(const bh_simulation_t *simulation, const bh_monitor_t *monitor)
{
    return merge(describe_simulation(simulation),
                 json_pack("{so so so}", "programs", describe_programs(monitor), "tasks",
                           describe_records(monitor, true), "moves",
                           describe_records(monitor, false)));
}

json_t *bh_report_of_exec(const bh_simulation_t *simulation, const char *path,
                          const bh_driver_event_t *event)
{
    const bh_descriptor_t *task = &event->task;
    const bh_box_t box = {task->first_level, task->levels, task->base, task->free_mask};
    const bool on_cp = task->kind == BH_MESSAGE_RUN_ON_CP;
    json_t *item = json_pack("{so sn ss sn}", "primitive", bh_json_text(path), "network", "mode",
                             on_cp ? "serial" : bh_mode_names[task->mode], "predicted_cycles");
    item = merge(item, on_cp ? json_pack("{si}", "pes", 0)
                             : describe_place(box, task->slot, task->spare_slots));
    item = merge(item, describe_phases(&event->completion));
    item =
        merge(item, describe_lanes(&event->completion, event->pe_instructions, bh_box_size(box)));
    return merge(describe_simulation(simulation), json_pack("{s[o]}", "tasks", item));
}

bh_status_t bh_report_stage(bh_outputs_t *outputs, const char *path, json_t *report,
                            bh_error_t *err)
{
    FILE *stream;
    const bh_status_t status =
        report ? bh_outputs_open(outputs, path, &stream, err) : BH_OUT_OF_MEMORY(err);
    if (status == BH_OK) {
        json_dumpf(report, stream, BH_JSON_STYLE);
        fputc('\n', stream);
    }
    json_decref(report);
    return status;
}
