#include "host/monitor/bh_candidates.h"

#include <stdlib.h>

#include "host/monitor/bh_fit_search.h"
#include "host/monitor/bh_local_memory.h"

typedef struct {
    bh_candidates_t *list;
    const bh_planner_t *planner;
    const bh_residency_t *residency;
    const bh_task_t *task;
    bh_error_t *err;
} lister_t;

static bool reads(const bh_task_t *task, const bh_resident_t *resident)
{
    for (size_t i = 0; i < task->signature->primitive->operand_count; i++)
        if (task->operands[i].cacheable == resident->array)
            return true;
    return false;
}

/* Whether every box of that shape overlaps `held`, and none is `held` itself. */
static bool must_displace(const bh_machine_t *machine, bh_box_shape_t shape, bh_box_t held)
{
    const bool fits_beside =
        ~held.free_mask & bh_box_whole(machine).free_mask >> shape.dimensions << shape.dimensions;
    const bool fits_below = shape.levels <= held.first_level;
    const bool fits_above = held.first_level + held.levels + shape.levels <= machine->h;
    const bool is_alike =
        shape.levels == held.levels && shape.dimensions == bh_box_dimensions(held);
    return !fits_beside && !fits_below && !fits_above && !is_alike;
}

/* An array that another branch of the program keeps in the PEs would have to be loaded again, which
 * takes as long as unloading it. */
static bh_status_t price_displacing(const lister_t *lister, bh_box_shape_t shape, double *cycles)
{
    for (size_t i = 0; i < lister->residency->count; i++) {
        const bh_resident_t *resident = &lister->residency->items[i];
        if (resident->program != lister->task->program || reads(lister->task, resident) ||
            !must_displace(&lister->planner->machine, shape, resident->box))
            continue;
        bh_cost_t move;
        BH_TRY(bh_cost_of_unloading(&move, lister->planner, &resident->operand, lister->err));
        *cycles += bh_cost_total(move) * (resident->state == BH_RESIDENT_ONLY ? 2 : 1);
    }
    return BH_OK;
}

static bh_status_t add(const lister_t *lister, const bh_plan_t *plan, const bh_box_t *box,
                       uint32_t first_levels)
{
    bh_price_t price = {.cost = plan->cost};
    BH_FOR_EACH_BIT (i, plan->loads) {
        const bh_resident_t *only =
            bh_residency_find_only(lister->residency, lister->task->operands[i].cacheable);
        bh_cost_t unloading = {0};
        if (only)
            BH_TRY(bh_cost_of_unloading(&unloading, lister->planner, &only->operand, lister->err));
        price.eviction += bh_cost_total(unloading);
    }
    if (!box)
        BH_TRY(price_displacing(lister, plan->fit.shape, &price.eviction));
    bh_candidates_t *list = lister->list;
    list->prices[list->count] = price;
    list->items[list->count++] =
        (bh_candidate_t){.alternative = plan->fit.alternative_index,
                         .shape = plan->fit.shape,
                         .first_levels = first_levels,
                         .duration = bh_cost_total(price.cost) + price.eviction,
                         .pinned = box,
                         .box = box ? *box : (bh_box_t){0}};
    return BH_OK;
}

/* Whether that resident is the first in its box that the task reads. */
static bool opens_a_box(const lister_t *lister, const bh_resident_t *resident)
{
    for (const bh_resident_t *other = lister->residency->items; other < resident; other++)
        if (bh_box_equal(other->box, resident->box) && reads(lister->task, other))
            return false;
    return reads(lister->task, resident);
}

static bh_status_t list_in_place(const lister_t *lister, uint32_t alternative)
{
    const bh_planner_t *planner = lister->planner;
    for (size_t i = 0; i < lister->residency->count; i++) {
        const bh_resident_t *resident = &lister->residency->items[i];
        const bh_plan_request_t request = {bh_request_in(alternative, resident->box),
                                           &resident->box};
        if (!opens_a_box(lister, resident) ||
            !bh_planner_allows(planner, lister->task, &request.way))
            continue;
        bh_plan_t plan;
        BH_TRY(
            bh_plan_make(&plan, planner, lister->residency, lister->task, &request, lister->err));
        if (plan.resident && bh_local_memory_assign(&plan.fit, lister->task->signature->primitive,
                                                    plan.fit.pe_bytes, NULL, 0))
            BH_TRY(add(lister, &plan, &resident->box, 0));
    }
    return BH_OK;
}

/* From the top, since a partition is controlled from its lowest level. */
static bh_status_t add_on_each_cp(const lister_t *lister, const bh_plan_t *plan)
{
    for (uint32_t level = lister->planner->machine.h; level-- > 0;) {
        const bh_box_t cp = bh_cp_box(level);
        BH_TRY(add(lister, plan, &cp, 0));
    }
    return BH_OK;
}

static bh_status_t list_anywhere(const lister_t *lister, uint32_t alternative)
{
    const bh_planner_t *planner = lister->planner;
    const bh_task_t *task = lister->task;
    const bh_formula_scope_t scope = {.signature = task->signature, .calls = task->calls};
    double best_pes = 0;
    BH_TRY(bh_scope_evaluate(&scope, bh_task_alternative(task, alternative)->pes, &best_pes,
                             lister->err));

    uint32_t enough = UINT32_MAX; /* The first size from `best_pes` on that fits. */
    for (size_t i = 0; i < planner->site_count; i++) {
        const bh_plan_request_t request = {.way = bh_request_at(alternative, &planner->sites[i])};
        const uint32_t pes = bh_box_shape_size(request.way.shape);
        if (pes > enough || !bh_planner_allows(planner, task, &request.way))
            continue;
        bh_plan_t plan;
        BH_TRY(bh_plan_make(&plan, planner, lister->residency, task, &request, lister->err));
        if (plan.fit.verdict != BH_FIT_FITS)
            continue;
        BH_TRY(plan.fit.mode == BH_MODE_SERIAL
                   ? add_on_each_cp(lister, &plan)
                   : add(lister, &plan, NULL, planner->sites[i].first_levels));
        if (pes >= best_pes)
            enough = pes;
    }
    return BH_OK;
}

static bh_status_t fill(const lister_t *lister)
{
    const size_t most = BH_MAX_ALTERNATIVES *
                        (BH_MAX_LEVELS + lister->planner->site_count + lister->residency->count);
    lister->list->items = calloc(most, sizeof(bh_candidate_t));
    lister->list->prices = calloc(most, sizeof(bh_price_t));
    if (!lister->list->items || !lister->list->prices)
        return BH_OUT_OF_MEMORY(lister->err);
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
    const lister_t lister = {calloc(1, sizeof(bh_candidates_t)), planner, residency, task, err};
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
