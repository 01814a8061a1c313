/* EASY backfilling: the first job reserves the box that it can have soonest, and a later job may
 * start if it ends before that box is due or stays clear of it. */
#include "host/sched/bh_policy.h"

/* How far down the queue to look, so that a backlog does not make every decision slow. */
enum { BACKFILL_DEPTH = 256 };

static const bh_way_t *soonest_way(const bh_situation_t *situation, const bh_ways_t *ways)
{
    const bh_way_t *soonest = ways->list;
    for (const bh_way_t *way = ways->list + 1; way < ways->list + ways->count; way++)
        if (bh_policy_wait(situation, NULL, way) < bh_policy_wait(situation, NULL, soonest))
            soonest = way;
    return soonest;
}

bool bh_policy_decide_easy(const bh_situation_t *situation, bh_decision_t *decision)
{
    if (bh_policy_decide_in_order(situation, decision))
        return true;
    const bh_queued_job_t *head = situation->queue->lines[0].first;
    if (!head->next)
        return false;

    bh_reservation_t reservation;
    bh_policy_reserve(situation, soonest_way(situation, &head->ways), &reservation);
    bh_queued_job_t *job = head->next;
    for (size_t depth = 0; job && depth < BACKFILL_DEPTH; depth++, job = job->next) {
        const bh_way_t *way = bh_policy_allocate_partition(situation, &reservation, job);
        if (way)
            return bh_policy_settle(situation, &reservation, job, way, decision);
    }
    return false;
}
