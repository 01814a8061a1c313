#include "host/monitor/bh_fit_search.h"

#include <math.h>

bool bh_planner_allows(const bh_planner_t *planner, const bh_task_t *task,
                       const bh_fit_request_t *request)
{
    const bh_box_shape_t shape = request->shape;
    if (task->shape.levels &&
        (shape.levels != task->shape.levels || shape.dimensions != task->shape.dimensions))
        return false;
    if (!(task->alternatives >> request->alternative & 1))
        return false;
    /* A CP is the same on every level, so one site stands for all. */
    if (bh_task_alternative(task, request->alternative)->mode == BH_MODE_SERIAL)
        return bh_box_shape_size(shape) == 1 && request->first_level == planner->sites->first_level;
    return bh_overrides_allow(&planner->overrides, shape, request->first_level);
}

/* A primitive offers a network for a call if some alternative on it applies, at whatever size. */
static bh_status_t narrow_to_network(const bh_planner_t *planner, bh_task_t *task, bh_error_t *err)
{
    uint32_t offered = 0;
    for (uint32_t i = 0; planner->overrides.has_network && i < bh_task_alternative_count(task);
         i++) {
        if (bh_task_alternative(task, i)->network != planner->overrides.network)
            continue;
        for (size_t j = 0; j < planner->site_count && !(offered >> i & 1); j++) {
            const bh_fit_request_t request = bh_request_at(i, &planner->sites[j]);
            bh_fit_t fit;
            BH_TRY(bh_fit_make(&fit, planner, task, &request, NULL, err));
            offered |= (uint32_t)(fit.verdict != BH_FIT_ILLEGAL) << i;
        }
    }
    task->alternatives = offered ? offered : (1U << bh_task_alternative_count(task)) - 1;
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
    BH_TRY(narrow_to_network(planner, task, err));
    narrow_to_obedient(&planner->overrides, task);
    *out = (bh_fit_t){.verdict = BH_FIT_ILLEGAL, .bytes = INFINITY};
    for (size_t i = planner->site_count; i-- > 0;) {
        for (uint32_t j = 0; j < bh_task_alternative_count(task); j++) {
            const bh_fit_request_t request = bh_request_at(j, &planner->sites[i]);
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
