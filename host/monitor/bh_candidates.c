#include <stdlib.h>

#include "host/monitor/bh_candidate_lister.h"
#include "host/monitor/bh_fit_search.h"
#include "host/monitor/bh_local_memory.h"
#include "host/monitor/bh_moves.h"

bool bh_site_must_overlap(const bh_machine_t *machine, const bh_site_t *site, bh_box_t held)
{
    const uint32_t narrowing = ~((1U << site->shape.dimensions) - 1);
    if (~held.free_mask & bh_box_whole(machine).free_mask & narrowing)
        return false;
    bh_box_t box = bh_site_box(site);
    for (box.first_level = 0; box.first_level + box.levels <= machine->h; box.first_level++)
        if ((site->is_only || site->first_levels >> box.first_level & 1) &&
            !bh_box_shares_a_level(box, held))
            return false;
    return true;
}

/* In a box that is `held` itself, its arrays may stay. */
static bool must_displace(const bh_machine_t *machine, const bh_site_t *site, bh_box_t held)
{
    const bool is_alike = site->shape.levels == held.levels &&
                          site->shape.dimensions == bh_box_dimensions(held) &&
                          (site->is_only || site->first_levels >> held.first_level & 1);
    return !is_alike && bh_site_must_overlap(machine, site, held);
}

/* An array that another branch of the program keeps in the PEs would have to be loaded again, which
 * takes as long as unloading it. */
static bh_status_t price_displacing(const bh_lister_t *lister, const bh_site_t *site,
                                    const bh_box_t *box, double *cycles)
{
    const bh_machine_t *machine = &lister->planner->machine;
    for (size_t i = 0; i < lister->residency->count; i++) {
        const bh_resident_t *resident = &lister->residency->items[i];
        if (resident->program != lister->task->program ||
            bh_task_touches(lister->task, resident->array))
            continue;
        if (box ? !bh_box_overlaps(*box, resident->box) ||
                      bh_may_stay(resident, lister->task, *box, machine)
                : !must_displace(machine, site, resident->box))
            continue;
        bh_cost_t move;
        BH_TRY(bh_cost_of_unloading(&move, lister->planner, &resident->operand, lister->err));
        *cycles += bh_cost_total(move) * (resident->state == BH_RESIDENT_ONLY ? 2 : 1);
    }
    return BH_OK;
}

static bh_status_t append(bh_lister_t *lister, const bh_candidate_t *item, const bh_price_t *price)
{
    enum { FIRST_CAPACITY = 64 };
    bh_candidates_t *list = lister->list;
    if (list->count == lister->capacity) {
        lister->capacity = lister->capacity ? 2 * lister->capacity : FIRST_CAPACITY;
        bh_candidate_t *items = realloc(list->items, lister->capacity * sizeof *items);
        list->items = items ? items : list->items;
        bh_price_t *prices = realloc(list->prices, lister->capacity * sizeof *prices);
        list->prices = prices ? prices : list->prices;
        if (!items || !prices)
            return BH_OUT_OF_MEMORY(lister->err);
    }
    list->prices[list->count] = *price;
    list->items[list->count++] = *item;
    return BH_OK;
}

bh_status_t bh_lister_add(bh_lister_t *lister, const bh_plan_t *plan, const bh_site_t *site,
                          const bh_box_t *box, bh_price_t price, double afterwards)
{
    const bh_fit_t *fit = &plan->fit;
    price.way =
        (bh_fit_request_t){fit->alternative_index, fit->shape, fit->first_level, fit->dealing};
    price.cost = plan->cost;
    BH_FOR_EACH_BIT (i, plan->loads) {
        bh_fetch_t unloading;
        BH_TRY(bh_fetch_resident(&unloading, lister->planner, lister->residency,
                                 lister->task->operands[i].cacheable, NULL, 0, lister->err));
        price.eviction += unloading.cycles;
    }
    if (fit->mode != BH_MODE_SERIAL)
        BH_TRY(price_displacing(lister, site, box, &price.eviction));
    bh_candidate_t item = {.alternative = fit->alternative_index,
                           .shape = fit->shape,
                           .duration = bh_cost_total(price.cost) + price.eviction,
                           .afterwards = afterwards,
                           .pinned = box || fit->mode == BH_MODE_SERIAL};
    if (box)
        item.box = *box;
    if (!item.pinned && !site->is_only)
        item.first_levels = site->first_levels;
    if (fit->mode != BH_MODE_SERIAL)
        return append(lister, &item, &price);
    /* From the top, since a partition is controlled from its lowest level. */
    for (uint32_t level = lister->planner->machine.h; level-- > 0;) {
        item.box = bh_cp_box(level);
        BH_TRY(append(lister, &item, &price));
    }
    return BH_OK;
}

bool bh_lister_opens_a_box(const bh_lister_t *lister, const bh_resident_t *resident)
{
    for (const bh_resident_t *other = lister->residency->items; other < resident; other++)
        if (bh_box_equal(other->box, resident->box) && bh_task_touches(lister->task, other->array))
            return false;
    return bh_task_touches(lister->task, resident->array);
}

static bh_status_t list_in_place(bh_lister_t *lister, uint32_t alternative)
{
    const bh_planner_t *planner = lister->planner;
    for (size_t i = 0; i < lister->residency->count; i++) {
        const bh_resident_t *resident = &lister->residency->items[i];
        const bh_plan_request_t request = {
            .way = bh_request_in(alternative, resident->box, lister->task->dealing),
            .box = &resident->box};
        if (!bh_lister_opens_a_box(lister, resident) ||
            !bh_planner_allows(planner, lister->task, &request.way))
            continue;
        bh_plan_t plan;
        BH_TRY(
            bh_plan_make(&plan, planner, lister->residency, lister->task, &request, lister->err));
        if (plan.resident && bh_local_memory_assign(&plan.fit, lister->task->signature->primitive,
                                                    plan.fit.pe_bytes, NULL, 0))
            BH_TRY(bh_lister_add(lister, &plan, NULL, &resident->box, (bh_price_t){0}, 0));
    }
    return BH_OK;
}

static bh_status_t list_anywhere(bh_lister_t *lister, uint32_t alternative)
{
    const bh_planner_t *planner = lister->planner;
    const bh_task_t *task = lister->task;
    const bh_formula_scope_t scope = {.signature = task->signature, .calls = task->calls};
    double best_pes = 0;
    BH_TRY(bh_scope_evaluate(&scope, bh_task_alternative(task, alternative)->pes, &best_pes,
                             lister->err));

    uint32_t enough = UINT32_MAX; /* The first size from `best_pes` on that fits. */
    for (size_t i = 0; i < planner->site_count; i++) {
        const bh_plan_request_t request = {
            .way = bh_request_at(task, alternative, &planner->sites[i])};
        const uint32_t pes = bh_box_shape_size(request.way.shape);
        if (pes > enough || !bh_planner_allows(planner, task, &request.way))
            continue;
        bh_plan_t plan;
        BH_TRY(bh_plan_make(&plan, planner, lister->residency, task, &request, lister->err));
        if (plan.fit.verdict != BH_FIT_FITS)
            continue;
        BH_TRY(bh_lister_add(lister, &plan, &planner->sites[i], NULL, (bh_price_t){0}, 0));
        if (pes >= best_pes)
            enough = pes;
    }
    return BH_OK;
}

static bh_status_t fill(bh_lister_t *lister)
{
    if (lister->task->is_tuned)
        return bh_list_tuned(lister);
    for (uint32_t i = 0; i < bh_task_alternative_count(lister->task); i++) {
        BH_TRY(list_in_place(lister, i));
        BH_TRY(list_anywhere(lister, i));
    }
    return BH_OK;
}

bh_status_t bh_candidates_list(bh_candidates_t **out, const bh_planner_t *planner,
                               const bh_residency_t *residency, const bh_task_t *task,
                               bh_error_t *err)
{
    bh_lister_t lister = {calloc(1, sizeof(bh_candidates_t)), 0, planner, residency, task, err};
    const bh_status_t status = lister.list ? fill(&lister) : BH_OUT_OF_MEMORY(err);
    if (status == BH_OK)
        *out = lister.list;
    else
        bh_candidates_destroy(lister.list);
    return status;
}

void bh_candidates_destroy(bh_candidates_t *candidates)
{
    if (!candidates)
        return;
    free(candidates->items);
    free(candidates->prices);
    free(candidates);
}
