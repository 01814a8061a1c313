#include "host/report/bh_choice.h"

#include <math.h>

#include "host/report/bh_tuning_output.h"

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
    const bh_candidate_t *chosen = &all->items[choice->chosen];
    bool better_is_busy = false, yields_to_chain = false;
    for (size_t i = 0; i < all->count; i++) {
        yields_to_chain |= all->items[i].duration < chosen->duration;
        if (bh_candidate_total(&all->items[i]) >= bh_candidate_total(chosen))
            continue;
        if (all->prices[i].wait == 0)
            return "the policy passed over a faster way, to spare PEs or to keep to the request";
        better_is_busy = true;
    }
    if (better_is_busy)
        return "the fastest way that is free";
    if (yields_to_chain)
        return "the fastest way for its chain, though not for itself";
    return all->count == 1 ? "the only way" : "the fastest way";
}

static bool comes_before(const bh_candidate_t *a, const bh_candidate_t *b)
{
    return bh_candidate_total(a) < bh_candidate_total(b) ||
           (bh_candidate_total(a) == bh_candidate_total(b) && a < b);
}

bool bh_choice_is_close(const bh_choice_t *choice, size_t index)
{
    enum { LEADING_WAYS = 4 };
    const bh_candidate_t *all = choice->candidates.items, *rival = &all[index];
    size_t ahead = 0;
    bool leads_its_kind = true, leads_the_largest = true, is_fastest_alone = true;
    for (const bh_candidate_t *other = all; other < all + choice->candidates.count; other++) {
        const bool is_ahead = comes_before(other, rival);
        ahead += is_ahead;
        leads_its_kind &=
            !is_ahead || other->alternative != rival->alternative || other->pinned != rival->pinned;
        leads_the_largest &= bh_candidate_pes(other) + is_ahead <= bh_candidate_pes(rival);
        is_fastest_alone &=
            other->duration > rival->duration || (other->duration == rival->duration && !is_ahead);
    }
    return leads_its_kind || (choice->record.task->is_tuned &&
                              (ahead < LEADING_WAYS || leads_the_largest || is_fastest_alone));
}

bool bh_choice_is_in_place(const bh_choice_t *choice, size_t index)
{
    const bh_candidate_t *candidate = &choice->candidates.items[index];
    return candidate->pinned && !bh_box_is_a_cp(candidate->box) &&
           !choice->candidates.prices[index].redistributions;
}

uint32_t bh_choice_first_levels(const bh_choice_t *choice, size_t index)
{
    const bh_candidate_t *candidate = &choice->candidates.items[index];
    const bool is_tuned = choice->record.task->is_tuned;
    if (index == choice->chosen && (is_tuned || candidate->first_levels))
        return bh_box_is_a_cp(candidate->box) ? 0 : 1U << choice->record.box.first_level;
    if (candidate->pinned && is_tuned && !bh_box_is_a_cp(candidate->box))
        return 1U << candidate->box.first_level;
    return candidate->first_levels;
}

/* The keys that only tuned tasks and unequal levels have. */
static json_t *describe_tuning(const bh_choice_t *choice, size_t index)
{
    const bh_price_t *price = &choice->candidates.prices[index];
    json_t *item = bh_dealing_as_json(&price->way.dealing);
    if (choice->record.task->is_tuned)
        item = bh_json_merge(item,
                             json_pack("{si so}", "redistributions", price->redistributions,
                                       "afterwards_cycles",
                                       bh_json_whole(choice->candidates.items[index].afterwards)));
    const uint32_t first_levels = bh_choice_first_levels(choice, index);
    if (!first_levels)
        return item;
    json_t *levels = json_array();
    BH_FOR_EACH_BIT (level, first_levels)
        levels = bh_json_append(levels, json_integer((json_int_t)level));
    return bh_json_merge(item, json_pack("{so}", "first_levels", levels));
}

json_t *bh_choice_candidate_json(const bh_choice_t *choice, size_t index)
{
    const bh_candidate_t *candidate = &choice->candidates.items[index];
    const bh_price_t *price = &choice->candidates.prices[index];
    // clang-format off
    json_t *item = json_pack(
                     "{ss si si sb so so so so so so}",
                     "network", bh_choice_network(choice, index),
                     "pes", bh_candidate_pes(candidate),
                     "levels", candidate->shape.levels,
                     "in_place", bh_choice_is_in_place(choice, index),
                     "wait_cycles", bh_json_whole(ceil(price->wait)),
                     "move_cycles", bh_json_whole(price->eviction),
                     "load_cycles", bh_json_whole(price->cost.load),
                     "run_cycles", bh_json_whole(price->cost.run),
                     "unload_cycles", bh_json_whole(price->cost.unload),
                     "predicted_cycles", bh_json_whole(candidate->duration));
    // clang-format on
    return bh_json_merge(item, describe_tuning(choice, index));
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
            (close == best_is_close && comes_before(&all[i], &all[best]))) {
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
