#include "host/monitor/bh_level_times.h"

#include <math.h>
#include <stdlib.h>

#include "host/monitor/bh_cost.h"
#include "host/monitor/bh_fit_search.h"
#include "host/monitor/bh_menu.h"

static bh_status_t price_site(double *least, const bh_planner_t *planner, const bh_task_t *task,
                              size_t site, bh_error_t *err)
{
    if (task->is_tuned) {
        const bh_menu_t *menu;
        BH_TRY(bh_menu_find(&menu, planner, task, err));
        for (size_t i = menu->site_starts[site]; i < menu->site_starts[site + 1]; i++)
            *least = fmin(*least, menu->ways[i].alone);
        return BH_OK;
    }
    for (uint32_t i = 0; i < bh_task_alternative_count(task); i++) {
        const bh_fit_request_t request = bh_request_at(task, i, &planner->sites[site]);
        bh_fit_t fit = {.verdict = BH_FIT_ILLEGAL};
        double time = INFINITY;
        if (bh_planner_allows(planner, task, &request))
            BH_TRY(bh_fit_make(&fit, planner, task, &request, NULL, err));
        if (fit.verdict == BH_FIT_FITS)
            BH_TRY(bh_cost_alone(&time, planner, task, &fit, err));
        *least = fmin(*least, time);
    }
    return BH_OK;
}

static int compare_times(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

bh_status_t bh_level_times_find(bh_level_times_t *out, const bh_planner_t *planner,
                                const bh_task_t *task, bh_error_t *err)
{
    for (size_t level = 0; level < BH_MAX_LEVELS; level++)
        out->rising[level] = INFINITY;
    for (size_t site = 0; site < planner->site_count; site++) {
        double least = INFINITY;
        BH_TRY(price_site(&least, planner, task, site, err));
        BH_FOR_EACH_BIT (level, planner->sites[site].first_levels)
            out->rising[level] = fmin(out->rising[level], least);
    }
    qsort(out->rising, BH_MAX_LEVELS, sizeof *out->rising, compare_times);
    return BH_OK;
}
