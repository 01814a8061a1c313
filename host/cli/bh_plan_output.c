#include "host/cli/bh_plan_output.h"

#include <inttypes.h>
#include <math.h>

bh_phrase_t bh_choice_name(const bh_choice_t *choice)
{
    const bh_task_t *task = choice->record.task;
    const char *primitive = task->signature->primitive->name;
    bh_phrase_t name;
    if (task->calls)
        snprintf(name.text, sizeof name.text, "%s x%u", primitive, task->calls);
    else if (task->pass)
        snprintf(name.text, sizeof name.text, "%s %u/%u", primitive, task->pass, task->pass_count);
    else
        snprintf(name.text, sizeof name.text, "%s", primitive);
    return name;
}

const char *bh_choice_network(const bh_choice_t *choice, size_t candidate)
{
    const uint32_t alternative = choice->candidates.items[candidate].alternative;
    return bh_network_names[bh_task_alternative(choice->record.task, alternative)->network];
}

static uint32_t pes_of(const bh_candidate_t *candidate)
{
    return bh_box_is_a_cp(candidate->box) ? 0 : bh_box_shape_size(candidate->shape);
}

static const char *reason_for(const bh_choice_t *choice)
{
    const bh_candidates_t *all = &choice->candidates;
    bool faster_is_busy = false;
    for (size_t i = 0; i < all->count; i++) {
        if (all->items[i].duration >= all->items[choice->chosen].duration)
            continue;
        if (all->prices[i].wait == 0)
            return "the policy passed over a faster way, to spare PEs or to keep to the request";
        faster_is_busy = true;
    }
    if (faster_is_busy)
        return "the fastest way that is free";
    return all->count == 1 ? "the only way" : "the fastest way";
}

static uint64_t end_of_all(const bh_monitor_t *monitor)
{
    uint64_t end = 0;
    for (size_t i = 0; i < bh_monitor_program_count(monitor); i++)
        if (bh_monitor_outcome(monitor, i)->end > end)
            end = bh_monitor_outcome(monitor, i)->end;
    return end;
}

/* A rival is close if it is its alternative's fastest, or runs where an input lies and is the
 * fastest that does. */
static bool is_close(const bh_choice_t *choice, size_t index)
{
    const bh_candidate_t *all = choice->candidates.items, *rival = &all[index];
    for (const bh_candidate_t *other = all; other < all + choice->candidates.count; other++)
        if (other->alternative == rival->alternative && other->pinned == rival->pinned &&
            (other->duration < rival->duration ||
             (other->duration == rival->duration && other < rival)))
            return false;
    return true;
}

static void print_candidate(const bh_choice_t *choice, size_t index)
{
    const bh_candidate_t *candidate = &choice->candidates.items[index];
    const bh_price_t *price = &choice->candidates.prices[index];
    printf("  %c %-7s %5u %6u %9.0f %9.0f %9.0f %9.0f %10.0f", index == choice->chosen ? '*' : ' ',
           bh_choice_network(choice, index), pes_of(candidate), candidate->shape.levels,
           price->eviction, price->cost.load, price->cost.run, price->cost.unload,
           candidate->duration);
    if (bh_box_is_a_cp(candidate->box))
        printf("  on CP %u", candidate->box.first_level);
    else if (candidate->pinned)
        printf("  in place");
    if (price->wait > 0)
        printf("  busy for %.0f", price->wait);
    printf("\n");
}

static void print_choice(const bh_forecast_t *forecast, const bh_choice_t *choice, bool all)
{
    const bh_record_t *record = &choice->record;
    printf("%s:%u: %s, from cycle %" PRIu64 ": %s%s%s\n",
           bh_monitor_outcome(forecast->monitor, record->program)->dataflow->path,
           bh_position_line(record->task->position), bh_choice_name(choice).text, record->submitted,
           reason_for(choice), record->plan.cost.calibrated ? "" : " (not calibrated)",
           bh_signature_reads_lists(record->task->signature) ? " (for full lists)" : "");
    printf("    network   PEs levels      move      load       run    unload      total\n");
    for (size_t i = 0; i < choice->candidates.count; i++)
        if (all || i == choice->chosen || is_close(choice, i))
            print_candidate(choice, i);
    printf("\n");
}

void bh_forecast_print(const bh_forecast_t *forecast, bool all)
{
    for (size_t i = 0; i < forecast->count; i++)
        print_choice(forecast, &forecast->choices[i], all);
    printf("%" PRIu64 " cycles are predicted on BH(%u,%u,%u)\n", end_of_all(forecast->monitor),
           forecast->machine->h, forecast->machine->k, forecast->machine->s);
}

static json_t *whole(double cycles)
{
    return json_integer(llround(cycles));
}

static json_t *candidate_as_json(const bh_choice_t *choice, size_t index)
{
    const bh_candidate_t *candidate = &choice->candidates.items[index];
    const bh_price_t *price = &choice->candidates.prices[index];
    // clang-format off
    return json_pack("{ss si si sb so so so so so so}",
                     "network", bh_choice_network(choice, index),
                     "pes", pes_of(candidate),
                     "levels", candidate->shape.levels,
                     "in_place", candidate->pinned && !bh_box_is_a_cp(candidate->box),
                     "wait_cycles", whole(ceil(price->wait)),
                     "move_cycles", whole(price->eviction),
                     "load_cycles", whole(price->cost.load),
                     "run_cycles", whole(price->cost.run),
                     "unload_cycles", whole(price->cost.unload),
                     "predicted_cycles", whole(candidate->duration));
    // clang-format on
}

/* The best candidate that is not in `shown`, which lists indices. */
static size_t next_rival(const bh_choice_t *choice, const size_t *shown, size_t shown_count)
{
    const bh_candidate_t *all = choice->candidates.items;
    size_t best = SIZE_MAX;
    bool best_is_close = false;
    for (size_t i = 0; i < choice->candidates.count; i++) {
        bool is_shown = i == choice->chosen;
        for (size_t j = 0; j < shown_count; j++)
            is_shown |= shown[j] == i;
        if (is_shown)
            continue;
        const bool close = is_close(choice, i);
        if (best == SIZE_MAX || close > best_is_close ||
            (close == best_is_close && all[i].duration < all[best].duration)) {
            best = i;
            best_is_close = close;
        }
    }
    return best;
}

json_t *bh_choice_explain(const bh_choice_t *choice, bool in_full)
{
    enum { MOST_RIVALS = 7 };
    const size_t ways = choice->candidates.count;
    json_t *item = json_pack("{ss sI}", "reason", reason_for(choice), "ways", (json_int_t)ways);
    if (!in_full)
        return item;
    size_t shown[MOST_RIVALS];
    json_t *rivals = json_array();
    for (size_t i = 0; i < MOST_RIVALS && i + 1 < ways; i++) {
        shown[i] = next_rival(choice, shown, i);
        rivals = bh_json_append(rivals, candidate_as_json(choice, shown[i]));
    }
    return bh_json_merge(item,
                         json_pack("{so so}", "chosen", candidate_as_json(choice, choice->chosen),
                                   "rivals", rivals));
}

static json_t *choice_as_json(const bh_choice_t *choice)
{
    const bh_record_t *record = &choice->record;
    const bh_task_t *task = record->task;
    json_t *rivals = json_array(), *successors = json_array();
    for (size_t i = 0; i < choice->candidates.count; i++)
        if (i != choice->chosen)
            json_array_append_new(rivals, candidate_as_json(choice, i));
    for (size_t i = 0; i < task->successor_count; i++)
        json_array_append_new(successors, json_integer(task->successors[i]->id));
    json_t *item = candidate_as_json(choice, choice->chosen);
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
                           "end", whole((double)record->submitted + bh_cost_total(record->plan.cost)),
                           "reason", reason_for(choice),
                           "successors", successors,
                           "rivals", rivals));
    // clang-format on
    return item;
}

json_t *bh_forecast_as_json(const bh_forecast_t *forecast)
{
    const bh_machine_t *machine = forecast->machine;
    json_t *tasks = json_array();
    for (size_t i = 0; i < forecast->count; i++)
        json_array_append_new(tasks, choice_as_json(&forecast->choices[i]));
    return json_pack("{si s{si si si si} sI so}", "format", 1, "machine", "h", machine->h, "k",
                     machine->k, "s", machine->s, "pes", bh_machine_pes(machine),
                     "predicted_cycles", (json_int_t)end_of_all(forecast->monitor), "tasks", tasks);
}
