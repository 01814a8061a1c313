/* Explains the way that the scheduler chose for a task, for plans and reports. */
#pragma once
#include "host/monitor/bh_monitor.h"
#include "host/report/bh_json_values.h"

/* A task as it would start, and all that the scheduler could choose from. */
typedef struct {
    bh_record_t record;
    bh_candidates_t candidates;
    size_t chosen;
} bh_choice_t;

/* "Image-Smooth", "Summing x16" for a batch, or "Convolution 2/5" for a pass. */
bh_phrase_t bh_choice_name(const bh_choice_t *choice);

const char *bh_choice_network(const bh_choice_t *choice, size_t candidate);

/* 0 on a CP. */
uint32_t bh_candidate_pes(const bh_candidate_t *candidate);

/* Such as "the fastest way that is free". */
const char *bh_choice_reason(const bh_choice_t *choice);

/* A rival is close if it is its alternative's fastest, or runs where an input lies and is the
 * fastest that does. A tuned task's are also the few best, the best on the most PEs, and the one
 * that it would take if nothing followed. */
bool bh_choice_is_close(const bh_choice_t *choice, size_t index);

/* Whether it runs where an input lies, and redistributes none. */
bool bh_choice_is_in_place(const bh_choice_t *choice, size_t index);

/* A mask of the levels on which its box may begin, or 0 if that is not worth telling. */
uint32_t bh_choice_first_levels(const bh_choice_t *choice, size_t index);

json_t *bh_choice_candidate_json(const bh_choice_t *choice, size_t index);

/* Why the task runs as it does: the `reason`, and how many `ways` there were. `in_full` adds the
 * `chosen` one and a few `rivals`: first the close ones, then the fastest of the others. */
json_t *bh_choice_explain(const bh_choice_t *choice, bool in_full);
