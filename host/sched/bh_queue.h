/* The jobs that wait. They stand in lines, one for each key, and each line is in order of arrival,
 * so that a policy can reach the jobs that matter without passing a long backlog. */
#pragma once
#include "host/sched/bh_ways.h"

typedef struct bh_queued_job {
    struct bh_queued_job *previous, *next; /* In its line. */
    uint32_t key;
    uint64_t id;
    double arrival, priority;
    uint32_t group;
    uint64_t turn; /* How many jobs had left the queue or stood in it when this one came. */
    bh_ways_t ways;
} bh_queued_job_t;

typedef struct {
    uint32_t key;
    bh_queued_job_t *first, *last;
} bh_queue_line_t;

/* All zero is an empty queue. */
typedef struct {
    bh_queue_line_t lines[BH_MAX_BOX_SHAPES]; /* By rising key; none is empty. */
    size_t line_count;
    size_t job_count;
    uint64_t departures;
} bh_queue_t;

/* Takes over `job`, which came from malloc. There may be at most BH_MAX_BOX_SHAPES keys. */
void bh_queue_add(bh_queue_t *queue, bh_queued_job_t *job);

/* Frees `job`. */
void bh_queue_remove(bh_queue_t *queue, bh_queued_job_t *job);

/* NULL if there is none. */
bh_queued_job_t *bh_queue_find(const bh_queue_t *queue, uint64_t id);

void bh_queue_clear(bh_queue_t *queue);
