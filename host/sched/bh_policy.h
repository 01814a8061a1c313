/* The policies. Each looks at a queue that is not empty and at the machine, and picks a job that
 * can start now, or none. */
#pragma once
#include "host/sched/bh_queue.h"

typedef struct {
    const bh_queue_t *queue;
    bh_allocator_t *allocator;
    const bh_vacancy_t *view; /* The machine as it is. */
    double now;
} bh_situation_t;

typedef struct {
    bh_queued_job_t *job;
    bh_start_t start;
    double duration;
} bh_decision_t;

/* FCFS, SCF and LCF. */
bool bh_policy_decide_in_order(const bh_situation_t *situation, bh_decision_t *decision);
bool bh_policy_decide_easy(const bh_situation_t *situation, bh_decision_t *decision);
bool bh_policy_decide_predictive(const bh_situation_t *situation, bh_decision_t *decision);

/* What the policies share. */

/* A box that is kept for a job that cannot start yet. Others may use it until it is due. */
typedef struct {
    double due_in;
    bh_vacancy_t view;
} bh_reservation_t;

void bh_policy_reserve(const bh_situation_t *situation, const bh_way_t *way,
                       bh_reservation_t *reservation);

/* The delay until `way` could start without delaying `reservation`, which may be NULL. */
double bh_policy_wait(const bh_situation_t *situation, const bh_reservation_t *reservation,
                      const bh_way_t *way);

/* The paper's Allocate_Partition: the way in which `job` starts now, or NULL. */
const bh_way_t *bh_policy_allocate_partition(const bh_situation_t *situation,
                                             const bh_reservation_t *reservation,
                                             const bh_queued_job_t *job);

/* Fills in the decision for a way that need not wait. False if `way` is NULL. */
bool bh_policy_settle(const bh_situation_t *situation, const bh_reservation_t *reservation,
                      bh_queued_job_t *job, const bh_way_t *way, bh_decision_t *decision);
