#include "host/cli/bh_plan_output.h"

#include <inttypes.h>
#include <math.h>

#include "host/report/bh_tuning_output.h"

static uint64_t end_of_all(const bh_monitor_t *monitor)
{
    uint64_t end = 0;
    for (size_t i = 0; i < bh_monitor_program_count(monitor); i++)
        if (bh_monitor_outcome(monitor, i)->end > end)
            end = bh_monitor_outcome(monitor, i)->end;
    return end;
}

static void print_levels(uint32_t first_levels, uint32_t levels)
{
    const char *joint = levels == 1 ? "  on level " : "  on levels ";
    BH_FOR_EACH_BIT (level, first_levels) {
        printf("%s%u", joint, (uint32_t)level);
        if (levels > 1)
            printf("-%u", (uint32_t)level + levels - 1);
        joint = " or ";
    }
}

static void print_candidate(const bh_choice_t *choice, size_t index)
{
    const bh_candidate_t *candidate = &choice->candidates.items[index];
    const bh_price_t *price = &choice->candidates.prices[index];
    printf("  %c %-7s %5u %6u %9.0f %9.0f %9.0f %9.0f %10.0f", index == choice->chosen ? '*' : ' ',
           bh_choice_network(choice, index), bh_candidate_pes(candidate), candidate->shape.levels,
           price->eviction, price->cost.load, price->cost.run, price->cost.unload,
           candidate->duration);
    if (choice->record.task->is_tuned)
        printf(" %10.0f", candidate->afterwards);
    if (price->way.dealing.grid_rows)
        printf("  %s", bh_dealing_text(&price->way.dealing).text);
    print_levels(bh_choice_first_levels(choice, index), candidate->shape.levels);
    if (bh_box_is_a_cp(candidate->box))
        printf("  on CP %u", candidate->box.first_level);
    else if (candidate->pinned)
        printf(bh_choice_is_in_place(choice, index) ? "  in place" : "  redistributed");
    if (price->wait > 0)
        printf("  busy for %.0f", price->wait);
    printf("\n");
}

static void print_choice(const bh_dry_run_t *dry_run, const bh_choice_t *choice, bool all)
{
    const bh_record_t *record = &choice->record;
    printf("%s:%u: %s, from cycle %" PRIu64 ": %s%s%s\n",
           bh_monitor_outcome(dry_run->monitor, record->program)->dataflow->path,
           bh_position_line(record->task->position), bh_choice_name(choice).text, record->submitted,
           bh_choice_reason(choice), record->plan.cost.calibrated ? "" : " (not calibrated)",
           bh_signature_reads_lists(record->task->signature) ? " (for full lists)" : "");
    printf("    network   PEs levels      move      load       run    unload      total%s\n",
           record->task->is_tuned ? " afterwards  grid" : "");
    for (size_t i = 0; i < choice->candidates.count; i++)
        if (all || i == choice->chosen || bh_choice_is_close(choice, i))
            print_candidate(choice, i);
    printf("\n");
}

static void print_errand(const bh_record_t *record)
{
    printf("%s %s, from cycle %" PRIu64 ": %s%s%.0f cycles\n\n",
           record->move ? "redistribute" : "unload", record->array, record->submitted,
           record->move ? bh_move_text(record->move).text : "", record->move ? ", in " : "",
           bh_cost_total(record->plan.cost));
}

void bh_dry_run_print(const bh_dry_run_t *dry_run, bool all)
{
    size_t count;
    const bh_choice_t *choice = dry_run->choices;
    for (const bh_record_t *record = bh_monitor_records(dry_run->monitor, &count); count--;
         record++)
        if (record->task)
            print_choice(dry_run, choice++, all);
        else
            print_errand(record);
    bh_parallelism_print(stdout, dry_run->monitor);
    printf("%" PRIu64 " cycles are predicted on BH(%u,%u,%u)\n", end_of_all(dry_run->monitor),
           dry_run->machine->h, dry_run->machine->k, dry_run->machine->s);
}

static json_t *choice_as_json(const bh_choice_t *choice)
{
    const bh_record_t *record = &choice->record;
    const bh_task_t *task = record->task;
    json_t *rivals = json_array(), *successors = json_array();
    for (size_t i = 0; i < choice->candidates.count; i++)
        if (i != choice->chosen)
            json_array_append_new(rivals, bh_choice_candidate_json(choice, i));
    for (size_t i = 0; i < task->successor_count; i++)
        json_array_append_new(successors, json_integer(task->successors[i]->id));
    json_t *item = bh_choice_candidate_json(choice, choice->chosen);
    // clang-format off
    json_object_update_new(item, json_pack("{si sI si ss ss sb sb sI so ss so so}",
                           "id", task->id,
                           "program", (json_int_t)record->program,
                           "line", bh_position_line(task->position),
                           "primitive", task->signature->primitive->name,
                           "mode", bh_mode_names[record->plan.fit.mode],
                           "calibrated", record->plan.cost.calibrated,
                           "for_full_lists", bh_signature_reads_lists(task->signature),
                           "start", (json_int_t)record->submitted,
                           "end", bh_json_whole((double)record->submitted + bh_cost_total(record->plan.cost)),
                           "reason", bh_choice_reason(choice),
                           "successors", successors,
                           "rivals", rivals));
    // clang-format on
    if (bh_box_is_a_cp(record->box))
        return item;
    return bh_json_merge(item, json_pack("{so}", "box", bh_box_as_json(record->box)));
}

static json_t *errands_as_json(const bh_monitor_t *monitor)
{
    size_t count;
    json_t *list = json_array();
    for (const bh_record_t *record = bh_monitor_records(monitor, &count); count--; record++) {
        if (record->task)
            continue;
        json_t *when = json_pack("{sI sI so}", "program", (json_int_t)record->program, "start",
                                 (json_int_t)record->submitted, "predicted_cycles",
                                 bh_json_whole(bh_cost_total(record->plan.cost)));
        list = bh_json_append(list, bh_json_merge(bh_errand_as_json(record), when));
    }
    return list;
}

json_t *bh_dry_run_as_json(const bh_dry_run_t *dry_run)
{
    json_t *tasks = json_array();
    for (size_t i = 0; i < dry_run->count; i++)
        json_array_append_new(tasks, choice_as_json(&dry_run->choices[i]));
    return json_pack(
        "{si so sI so so so}", "format", 1, "machine", bh_json_machine(dry_run->machine),
        "predicted_cycles", (json_int_t)end_of_all(dry_run->monitor), "tasks", tasks, "moves",
        errands_as_json(dry_run->monitor), "parallelism", bh_parallelism_as_json(dry_run->monitor));
}
