#include "host/sched/bh_policy.h"

void bh_policy_reserve(const bh_situation_t *situation, const bh_way_t *way,
                       bh_reservation_t *reservation)
{
    reservation->due_in = bh_policy_wait(situation, NULL, way);
    bh_allocator_reserve(situation->allocator, &way->candidate, &reservation->view);
}

static const bh_vacancy_t *view_for(const bh_situation_t *situation,
                                    const bh_reservation_t *reservation, const bh_way_t *way)
{
    const bool outlasts = reservation && way->candidate.duration > reservation->due_in;
    return outlasts ? &reservation->view : situation->view;
}

double bh_policy_wait(const bh_situation_t *situation, const bh_reservation_t *reservation,
                      const bh_way_t *way)
{
    return bh_allocator_wait(situation->allocator, view_for(situation, reservation, way),
                             &way->candidate);
}

bool bh_policy_settle(const bh_situation_t *situation, const bh_reservation_t *reservation,
                      bh_queued_job_t *job, const bh_way_t *way, bh_decision_t *decision)
{
    if (!way)
        return false;
    *decision = (bh_decision_t){.job = job,
                                .start = {.id = job->id, .candidate = way->index},
                                .duration = way->candidate.duration};
    bh_allocator_place(situation->allocator, view_for(situation, reservation, way), &way->candidate,
                       &decision->start.box, &decision->start.slot);
    return true;
}
