/* The predictive policy. Each job prices every way in which it could run, from the predicted wait
 * for a box and the predicted duration, and starts if its cheapest way is free now. */
#include <math.h>

#include "host/sched/bh_policy.h"

/* A job that waits reserves nothing, so its wait tends to be longer than predicted. */
static const double WAIT_WEIGHT = 3;

enum { WINDOW = 64 };

static const bh_way_t *cheapest_way(const bh_situation_t *situation, const bh_queued_job_t *job)
{
    const bh_way_t *cheapest = job->ways.list;
    double least = INFINITY;
    for (const bh_way_t *way = cheapest; way < job->ways.list + job->ways.count; way++) {
        const double cost =
            WAIT_WEIGHT * bh_policy_wait(situation, NULL, way) + way->candidate.duration;
        if (cost < least) {
            least = cost;
            cheapest = way;
        }
    }
    return cheapest;
}

bool bh_policy_decide_predictive(const bh_situation_t *situation, bh_decision_t *decision)
{
    for (size_t i = 0; i < situation->queue->line_count; i++) {
        bh_queued_job_t *job = situation->queue->lines[i].first;
        for (size_t depth = 0; job && depth < WINDOW; depth++, job = job->next) {
            const bh_way_t *way = cheapest_way(situation, job);
            if (bh_policy_wait(situation, NULL, way) == 0)
                return bh_policy_settle(situation, NULL, job, way, decision);
        }
    }
    return false;
}
