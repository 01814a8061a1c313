/* Layer 2's decisions: which queued job starts, in which way and where. It knows no primitive and
 * has no clock, so it serves the monitor and `banyan sched` alike. Not thread-safe.
 *
 * After submitting every job that is ready and reporting every end:
 *
 *     while (bh_scheduler_choose(scheduler, now, &start))
 *         bh_scheduler_start(scheduler, now, &start), and run the job;
 *
 * Only an arrival or an end calls for that loop, and an idle machine always starts a queued job.
 * A job may run for longer or shorter than predicted. */
#pragma once
#include "host/sched/bh_job.h"
#include "host/sched/bh_sched_options.h"

typedef struct bh_scheduler bh_scheduler_t;

/* The caller owns *out. */
BH_MUST_CHECK bh_status_t bh_scheduler_create(bh_scheduler_t **out, const bh_machine_t *machine,
                                              const bh_sched_options_t *options, bh_error_t *err);

/* NULL is allowed. */
void bh_scheduler_destroy(bh_scheduler_t *scheduler);

/* Lists the shapes that an allocator offers, smallest first and then flattest first. */
size_t bh_offered_shapes(const bh_machine_t *machine, bh_allocator_kind_t allocator,
                         bh_box_shape_t shapes[BH_MAX_BOX_SHAPES]);

/* A mask of the levels on which it offers a box of that shape that avoids the dead parts. */
uint32_t bh_offered_first_levels(const bh_machine_t *machine, bh_allocator_kind_t allocator,
                                 bh_box_shape_t shape);

/* Queues a copy of `job`. Candidates whose shape is not offered are passed over; it is an error
 * if none is left. */
BH_MUST_CHECK bh_status_t bh_scheduler_submit(bh_scheduler_t *scheduler, const bh_job_t *job,
                                              bh_error_t *err);

/* Takes a job out of the queue; false if it is not there. To change its candidates, submit it
 * again with the same arrival. */
bool bh_scheduler_withdraw(bh_scheduler_t *scheduler, uint64_t id);

/* Says what should start now; false if nothing should. It only proposes, so the caller may first
 * do something else, such as claim a box, and then ask again. */
bool bh_scheduler_choose(bh_scheduler_t *scheduler, double now, bh_start_t *start);

/* Carries out what bh_scheduler_choose has just proposed. */
void bh_scheduler_start(bh_scheduler_t *scheduler, double now, const bh_start_t *start);

/* Lends a job that has just started up to `wanted` more bus slots, until it finishes. Gives their
 * mask; bh_spare_slots.h says which are spare. */
uint32_t bh_scheduler_grant_slots(bh_scheduler_t *scheduler, uint64_t id, uint32_t wanted);

/* Starts a job in `box` at once, past the queue: one that unloads an array, say. False if a PE of
 * the box is busy or its levels have no slot in common; then try again after the next end. */
bool bh_scheduler_claim(bh_scheduler_t *scheduler, double now, uint64_t id, bh_box_t box,
                        double duration, uint32_t *slot);

/* Frees the partition of a job that was started or claimed; false if there is no such job. */
bool bh_scheduler_finish(bh_scheduler_t *scheduler, uint64_t id);

/* Replaces the list of boxes that are better left alone, such as those that hold arrays. A
 * candidate that is not pinned overlaps them only when it fits nowhere else. */
BH_MUST_CHECK bh_status_t bh_scheduler_avoid(bh_scheduler_t *scheduler, const bh_box_t *boxes,
                                             size_t count, bh_error_t *err);

/* The predicted delay until `candidate` could start: 0 if it could now, infinite if never. */
double bh_scheduler_wait(bh_scheduler_t *scheduler, double now, const bh_candidate_t *candidate);

size_t bh_scheduler_queued(const bh_scheduler_t *scheduler);
size_t bh_scheduler_running(const bh_scheduler_t *scheduler);
