#include "host/monitor/bh_fit_search.h"

#include <math.h>

/* An alternative that cannot take the user's grid still keeps to its number of PEs. */
static bool has_the_grids_size(const bh_planner_t *planner, const bh_task_t *task,
                               const bh_fit_request_t *request)
{
    const bh_dealing_t *wish = &planner->overrides.dealing;
    return !wish->grid_rows ||
           !bh_alternative_is_distributed(bh_task_alternative(task, request->alternative)) ||
           wish->grid_rows * wish->grid_columns == bh_box_shape_size(request->shape);
}

bool bh_planner_allows(const bh_planner_t *planner, const bh_task_t *task,
                       const bh_fit_request_t *request)
{
    const bh_box_shape_t shape = request->shape;
    if (task->shape.levels &&
        (shape.levels != task->shape.levels || shape.dimensions != task->shape.dimensions))
        return false;
    if (!(task->alternatives >> request->alternative & 1) ||
        !has_the_grids_size(planner, task, request))
        return false;
    /* A CP is the same on every level, so one site stands for all. */
    if (bh_task_alternative(task, request->alternative)->mode == BH_MODE_SERIAL)
        return bh_box_shape_size(shape) == 1 && request->first_level == planner->sites->first_level;
    return bh_overrides_allow(&planner->overrides, shape, request->first_level);
}

/* Keeps those of the alternatives that apply to the call, at whatever size. With --grid the size is
 * not open, so then they must apply at that. */
static bh_status_t keep_applicable(uint32_t *alternatives, const bh_planner_t *planner,
                                   const bh_task_t *task, bh_error_t *err)
{
    BH_FOR_EACH_BIT (i, *alternatives) {
        bh_fit_t fit = {.verdict = BH_FIT_ILLEGAL};
        for (size_t j = 0; j < planner->site_count && fit.verdict == BH_FIT_ILLEGAL; j++) {
            const bh_fit_request_t request = bh_request_at(task, (uint32_t)i, &planner->sites[j]);
            if (has_the_grids_size(planner, task, &request))
                BH_TRY(bh_fit_make(&fit, planner, task, &request, NULL, err));
        }
        if (fit.verdict == BH_FIT_ILLEGAL)
            *alternatives &= ~(1U << i);
    }
    return BH_OK;
}

static bh_status_t narrow_to_network(const bh_planner_t *planner, bh_task_t *task, bh_error_t *err)
{
    uint32_t offered = 0;
    for (uint32_t i = 0; planner->overrides.has_network && i < bh_task_alternative_count(task); i++)
        offered |= (uint32_t)(bh_task_alternative(task, i)->network == planner->overrides.network)
                   << i;
    BH_TRY(keep_applicable(&offered, planner, task, err));
    task->alternatives = offered ? offered : (1U << bh_task_alternative_count(task)) - 1;
    return BH_OK;
}

static uint32_t distributed_alternatives(const bh_task_t *task)
{
    uint32_t distributed = 0;
    BH_FOR_EACH_BIT (i, task->alternatives)
        distributed |=
            (uint32_t)bh_alternative_is_distributed(bh_task_alternative(task, (uint32_t)i)) << i;
    return distributed;
}

/* A task that cannot have both --grid and --distribution takes the grid, or else the distribution,
 * or else neither. */
static bh_status_t narrow_to_dealing(const bh_planner_t *planner, bh_task_t *task, bh_error_t *err)
{
    const bh_dealing_t all = planner->overrides.dealing, open = task->dealing;
    bh_dealing_t grid = open, distribution = all;
    grid.grid_rows = all.grid_rows;
    grid.grid_columns = all.grid_columns;
    distribution.grid_rows = distribution.grid_columns = 0;
    const bh_dealing_t wishes[] = {all, grid, distribution};
    for (const bh_dealing_t *wish = wishes; wish < wishes + BH_COUNT_OF(wishes); wish++) {
        uint32_t obedient =
            wish->grid_rows || wish->distribution ? distributed_alternatives(task) : 0;
        task->dealing = *wish;
        BH_TRY(keep_applicable(&obedient, planner, task, err));
        if (obedient) {
            task->alternatives = obedient;
            return BH_OK;
        }
    }
    task->dealing = open;
    return BH_OK;
}

/* Drops the alternatives that would ignore --mode, --pes or --levels, unless no other is left. */
static void narrow_to_obedient(const bh_overrides_t *overrides, bh_task_t *task)
{
    uint32_t obedient = 0;
    BH_FOR_EACH_BIT (i, task->alternatives) {
        const bh_alternative_t *alternative = bh_task_alternative(task, (uint32_t)i);
        const bool ignores_mode =
            overrides->has_mode && alternative->keeps_mode && alternative->mode != overrides->mode;
        const bool ignores_pes =
            (overrides->pes || overrides->levels) && alternative->mode == BH_MODE_SERIAL;
        obedient |= (uint32_t)(!ignores_mode && !ignores_pes) << i;
    }
    if (obedient)
        task->alternatives = obedient;
}

bh_status_t bh_fit_find(bh_fit_t *out, const bh_planner_t *planner, bh_task_t *task,
                        bh_error_t *err)
{
    task->dealing = (bh_dealing_t){.equal_shares = planner->overrides.dealing.equal_shares};
    BH_TRY(narrow_to_network(planner, task, err));
    BH_TRY(narrow_to_dealing(planner, task, err));
    narrow_to_obedient(&planner->overrides, task);
    task->is_tuned = distributed_alternatives(task);
    *out = (bh_fit_t){.verdict = BH_FIT_ILLEGAL, .bytes = INFINITY};
    for (size_t i = planner->site_count; i-- > 0;) {
        for (uint32_t j = 0; j < bh_task_alternative_count(task); j++) {
            const bh_fit_request_t request = bh_request_at(task, j, &planner->sites[i]);
            if (!bh_planner_allows(planner, task, &request))
                continue;
            bh_fit_t fit;
            BH_TRY(bh_fit_make(&fit, planner, task, &request, NULL, err));
            if (fit.verdict == BH_FIT_FITS ||
                (fit.verdict == BH_FIT_TOO_LARGE &&
                 fit.bytes - fit.pe_bytes < out->bytes - out->pe_bytes))
                *out = fit;
            if (fit.verdict == BH_FIT_FITS)
                return BH_OK;
        }
    }
    return BH_OK;
}
