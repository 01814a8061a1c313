#include "host/report/bh_report.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "host/options/bh_run_options.h"
#include "host/report/bh_report_links.h"
#include "host/report/bh_tuning_output.h"
#include "host/traffic/bh_link_meters.h"

enum { FORMAT = 1 };

bh_status_t bh_report_count_flits(bh_engine_options_t *engine, bh_error_t *err)
{
    engine->link_flits = calloc(bh_machine_pes(&engine->machine), sizeof *engine->link_flits);
    return engine->link_flits ? BH_OK : BH_OUT_OF_MEMORY(err);
}

static json_t *list_or_empty(json_t *list)
{
    return list ? json_incref(list) : json_array();
}

static json_t *describe_machine(const bh_machine_t *machine)
{
    json_t *levels = json_array();
    for (uint32_t level = 0; level < machine->h; level++)
        levels = bh_json_append(levels,
                                json_pack("{si si}", "frames_per_instruction",
                                          bh_machine_level_frames(machine, level), "pe_memory_kib",
                                          bh_machine_level_bytes(machine, level) / 1024));
    return json_pack("{si si si si si si si so}", "h", machine->h, "k", machine->k, "s", machine->s,
                     "pes", bh_machine_pes(machine), "slots", machine->slots, "pe_memory_kib",
                     machine->pe_bytes / 1024, "queue_depth", machine->queue_depth, "levels",
                     levels);
}

static json_t *describe_simulation(const bh_report_subject_t *subject)
{
    const bh_engine_options_t *engine = subject->engine;
    const bh_totals_t *totals = &subject->totals;
    const bh_link_totals_t links = bh_link_totals(bh_driver_engine(subject->driver));
    // clang-format off
    return json_pack("{si ss so so ss so sI sI sI sI so}",
                     "format", FORMAT,
                     "version", BH_VERSION,
                     "command", list_or_empty(subject->command),
                     "inputs", list_or_empty(subject->files),
                     "engine", bh_engine_names[engine->kind],
                     "machine", describe_machine(&engine->machine),
                     "cycles", (json_int_t)totals->cycles,
                     "pe_instructions", (json_int_t)totals->pe_instructions,
                     "tuned_instructions", (json_int_t)totals->tuned_instructions,
                     "retries", (json_int_t)links.retries,
                     "state_hash", json_sprintf("%016" PRIx64, totals->state_hash));
    // clang-format on
}

static json_t *describe_place(bh_box_t box, uint32_t slot, uint32_t spare_slots)
{
    if (bh_box_is_a_cp(box))
        return json_pack("{si si si}", "pes", 0, "cp", box.first_level, "slot", slot);
    return json_pack("{si so si si}", "pes", bh_box_size(box), "box", bh_box_as_json(box), "slot",
                     slot, "streams", 1 + __builtin_popcount(spare_slots));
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
        names = bh_json_append(names, json_string(task->operands[i].spans->store->datum->name));
    return names;
}

static json_t *describe_subtasks(const bh_subtasks_t *subtasks, uint32_t slot)
{
    json_t *list = json_array();
    for (size_t i = 0; i < subtasks->run_count; i++) {
        const bh_subtask_run_t *run = &subtasks->runs[i];
        json_t *item = json_pack("{ss ss ss}", "primitive", run->primitive->name, "network",
                                 bh_network_names[run->network], "mode", bh_mode_names[run->mode]);
        item = bh_json_merge(item, describe_place(run->box, slot, 0));
        list = bh_json_append(list, bh_json_merge(item, describe_phases(&run->completion)));
    }
    return json_pack("{sI so}", "subtask_count", (json_int_t)subtasks->count, "subtasks", list);
}

static json_t *describe_task(const bh_record_t *record, const bh_choice_log_t *choices)
{
    const bh_task_t *task = record->task;
    const bh_plan_t *plan = &record->plan;
    json_t *item = json_pack(
        "{ss ss ss si si si so so so}", "primitive", task->signature->primitive->name, "network",
        bh_network_names[plan->fit.alternative->network], "mode", bh_mode_names[plan->fit.mode],
        "line", bh_position_line(task->position), "calls", task->calls ? task->calls : 1,
        "pe_bytes", (int)plan->fit.bytes, "loaded", describe_arrays(task, plan->loads), "resident",
        describe_arrays(task, plan->resident), "unloaded", describe_arrays(task, plan->unloads));
    item = bh_json_merge(item, json_pack("{sI so}", "ready", (json_int_t)task->ready_cycle,
                                         "choice", bh_choice_log_find(choices, task)));
    item = bh_json_merge(item, bh_dealing_as_json(&plan->fit.dealing));
    if (record->completion.outcome != BH_OUTCOME_SUCCESS)
        item = bh_json_merge(item, json_pack("{sb}", "failed", true));
    if (record->subtasks)
        item = bh_json_merge(item, describe_subtasks(record->subtasks, record->slot));
    if (task->pass)
        item = bh_json_merge(item,
                             json_pack("{si si}", "pass", task->pass, "passes", task->pass_count));
    return bh_json_merge(item, describe_lanes(&record->completion, record->pe_instructions,
                                              bh_box_size(record->box)));
}

static json_t *describe_records(const bh_monitor_t *monitor, const bh_choice_log_t *choices,
                                bool tasks)
{
    size_t count;
    const bh_record_t *records = bh_monitor_records(monitor, &count);
    json_t *list = json_array();
    for (const bh_record_t *record = records; count--; record++) {
        if (tasks != (record->task != NULL))
            continue;
        json_t *item = tasks ? describe_task(record, choices) : bh_errand_as_json(record);
        item = bh_json_merge(item, describe_place(record->box, record->slot, record->spare_slots));
        item = bh_json_merge(item, describe_phases(&record->completion));
        item = bh_json_merge(item, json_pack("{sI sI}", "predicted_cycles",
                                             (json_int_t)llround(bh_cost_total(record->plan.cost)),
                                             "program", (json_int_t)record->program));
        list = bh_json_append(list, item);
    }
    return list;
}

static json_t *describe_programs(const bh_monitor_t *monitor)
{
    json_t *list = json_array();
    for (size_t i = 0; i < bh_monitor_program_count(monitor); i++) {
        const bh_program_outcome_t *outcome = bh_monitor_outcome(monitor, i);
        json_t *item = json_pack("{so sI sI si}", "path", bh_json_text(outcome->dataflow->path),
                                 "arrival", (json_int_t)outcome->arrival, "end",
                                 (json_int_t)outcome->end, "status", outcome->status);
        if (outcome->status != BH_OK)
            item = bh_json_merge(item,
                                 json_pack("{so}", "error", bh_json_text(outcome->error.message)));
        list = bh_json_append(list, item);
    }
    return list;
}

static json_t *describe_scheduling(const bh_sched_options_t *options, json_t *overrides)
{
    return json_pack("{ss sb ss sO}", "policy", bh_policy_name(options->policy), "fold",
                     options->fold, "allocator", bh_allocator_name(options->allocator), "overrides",
                     overrides);
}

static json_t *describe_links(const bh_report_subject_t *subject)
{
    return json_pack("{so}", "links", bh_report_links(subject->engine));
}

json_t *bh_report_of_run(const bh_report_subject_t *subject, const bh_report_programs_t *programs)
{
    const bh_monitor_t *monitor = programs->monitor;
    const bh_choice_log_t *choices = programs->choices;
    // clang-format off
    json_t *run = json_pack("{so so so so so so}",
                            "scheduling", describe_scheduling(programs->scheduling,
                                                              choices->overrides),
                            "programs", describe_programs(monitor),
                            "tasks", describe_records(monitor, choices, true),
                            "moves", describe_records(monitor, choices, false),
                            "parallelism", bh_parallelism_as_json(monitor),
                            "arrays", bh_report_arrays(programs->inputs, programs->input_count,
                                                       monitor, subject->driver));
    // clang-format on
    return bh_json_merge(bh_json_merge(describe_simulation(subject), run), describe_links(subject));
}

json_t *bh_report_of_exec(const bh_report_subject_t *subject, const char *path,
                          const bh_driver_event_t *event)
{
    const bh_descriptor_t *task = &event->task;
    const bh_box_t box = {task->first_level, task->levels, task->base, task->free_mask};
    const bool on_cp = task->kind == BH_MESSAGE_RUN_ON_CP;
    json_t *item = json_pack("{so sn ss sn}", "primitive", bh_json_text(path), "network", "mode",
                             on_cp ? "serial" : bh_mode_names[task->mode], "predicted_cycles");
    item = bh_json_merge(item, on_cp ? json_pack("{si}", "pes", 0)
                                     : describe_place(box, task->slot, task->spare_slots));
    item = bh_json_merge(item, describe_phases(&event->completion));
    item = bh_json_merge(
        item, describe_lanes(&event->completion, event->pe_instructions, bh_box_size(box)));
    json_t *report =
        bh_json_merge(describe_simulation(subject), json_pack("{s[o]}", "tasks", item));
    return bh_json_merge(report, describe_links(subject));
}
