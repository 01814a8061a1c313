/* The map of who holds which PEs and bus slots, and until when. */
#pragma once
#include "host/sched/bh_survey.h"

typedef struct {
    uint64_t id;
    bh_box_t box;
    uint32_t slot;
    double end;           /* Predicted. */
    uint32_t spare_slots; /* A mask of those that it holds besides `slot`. */
} bh_partition_t;

/* The machine at one moment, with or without a reservation in it. */
typedef struct {
    bh_survey_t survey;
    bool reserves;
    bh_obstacle_t reservation;
} bh_vacancy_t;

typedef struct {
    bh_machine_t machine;
    bh_sched_options_t options;
    bh_partition_t *partitions; /* Room for one on each PE and CP. */
    size_t partition_count;
    uint32_t busy_pes;
    bh_box_t *avoided;
    size_t avoided_count;
    bh_obstacle_t *scratch; /* Room for the partitions, the avoided boxes and a reservation. */
    double now;             /* Of the last bh_allocator_look. */
    bool view_is_current;
    bool tells_levels_apart; /* Since some candidate has had `first_levels`. */
    bh_vacancy_t view;
} bh_allocator_t;

/* Release *allocator with bh_allocator_release, even after a failure. */
BH_MUST_CHECK bh_status_t bh_allocator_init(bh_allocator_t *allocator, const bh_machine_t *machine,
                                            const bh_sched_options_t *options, bh_error_t *err);
void bh_allocator_release(bh_allocator_t *allocator);

/* Whether a box of this candidate exists at all. */
bool bh_allocator_serves(const bh_allocator_t *allocator, const bh_candidate_t *candidate);

/* Call this before asking about a candidate's wait or place. */
void bh_allocator_expect(bh_allocator_t *allocator, const bh_candidate_t *candidate);

BH_MUST_CHECK bh_status_t bh_allocator_avoid(bh_allocator_t *allocator, const bh_box_t *boxes,
                                             size_t count, bh_error_t *err);

/* The partition's box and slot must be free. */
void bh_allocator_take(bh_allocator_t *allocator, bh_partition_t partition);
bool bh_allocator_give_back(bh_allocator_t *allocator, uint64_t id);

/* The machine as it is. The view lasts until the next look or change. */
const bh_vacancy_t *bh_allocator_look(bh_allocator_t *allocator, double now);

/* The machine of the last look, less the box and slot that `candidate` can have soonest. */
void bh_allocator_reserve(bh_allocator_t *allocator, const bh_candidate_t *candidate,
                          bh_vacancy_t *view);

/* The predicted delay until a candidate that is served has a box and a slot; 0 if it has now. */
double bh_allocator_wait(const bh_allocator_t *allocator, const bh_vacancy_t *view,
                         const bh_candidate_t *candidate);

/* The tightest box and a slot for a candidate that need not wait. */
void bh_allocator_place(bh_allocator_t *allocator, const bh_vacancy_t *view,
                        const bh_candidate_t *candidate, bh_box_t *box, uint32_t *slot);
