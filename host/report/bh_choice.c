#include "host/report/bh_choice.h"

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

uint32_t bh_candidate_pes(const bh_candidate_t *candidate)
{
    return bh_box_is_a_cp(candidate->box) ? 0 : bh_box_shape_size(candidate->shape);
}

const char *bh_choice_reason(const bh_choice_t *choice)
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

bool bh_choice_is_close(const bh_choice_t *choice, size_t index)
{
    const bh_candidate_t *all = choice->candidates.items, *rival = &all[index];
    for (const bh_candidate_t *other = all; other < all + choice->candidates.count; other++)
        if (other->alternative == rival->alternative && other->pinned == rival->pinned &&
            (other->duration < rival->duration ||
             (other->duration == rival->duration && other < rival)))
            return false;
    return true;
}

json_t *bh_choice_candidate_json(const bh_choice_t *choice, size_t index)
{
    const bh_candidate_t *candidate = &choice->candidates.items[index];
    const bh_price_t *price = &choice->candidates.prices[index];
    // clang-format off
    return json_pack("{ss si si sb so so so so so so}",
                     "network", bh_choice_network(choice, index),
                     "pes", bh_candidate_pes(candidate),
                     "levels", candidate->shape.levels,
                     "in_place", candidate->pinned && !bh_box_is_a_cp(candidate->box),
                     "wait_cycles", bh_json_whole(ceil(price->wait)),
                     "move_cycles", bh_json_whole(price->eviction),
                     "load_cycles", bh_json_whole(price->cost.load),
                     "run_cycles", bh_json_whole(price->cost.run),
                     "unload_cycles", bh_json_whole(price->cost.unload),
                     "predicted_cycles", bh_json_whole(candidate->duration));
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
        const bool close = bh_choice_is_close(choice, i);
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
    json_t *item =
        json_pack("{ss sI}", "reason", bh_choice_reason(choice), "ways", (json_int_t)ways);
    if (!in_full)
        return item;
    size_t shown[MOST_RIVALS];
    json_t *rivals = json_array();
    for (size_t i = 0; i < MOST_RIVALS && i + 1 < ways; i++) {
        shown[i] = next_rival(choice, shown, i);
        rivals = bh_json_append(rivals, bh_choice_candidate_json(choice, shown[i]));
    }
    return bh_json_merge(item, json_pack("{so so}", "chosen",
                                         bh_choice_candidate_json(choice, choice->chosen), "rivals",
                                         rivals));
}
