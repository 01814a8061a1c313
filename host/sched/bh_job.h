/* A job, as Layer 2's scheduler sees it: the ways in which it could run, and what each would cost.
 * Times are in any one unit: cycles for the monitor, seconds for a job log. */
#pragma once
#include <stddef.h>

#include "base/bh_box.h"

/* A box without its place: `levels` x 2^`dimensions` PEs. */
typedef struct {
    uint32_t levels, dimensions;
} bh_box_shape_t;

enum { BH_MAX_BOX_SHAPES = BH_MAX_LEVELS * (BH_NODE_BITS + 1) };

static inline uint32_t bh_box_shape_size(bh_box_shape_t shape)
{
    return shape.levels << shape.dimensions;
}

static inline bh_box_shape_t bh_box_shape_of(bh_box_t box)
{
    const bh_box_shape_t shape = {box.levels, bh_box_dimensions(box)};
    return shape;
}

/* A level CP's memory for serial tasks, as a box at an address that no PE has. It overlaps only
 * itself, and takes a slot like any other. */
static inline bh_box_t bh_cp_box(uint32_t level)
{
    const bh_box_t box = {level, 1, BH_MAX_PES, 0};
    return box;
}

static inline bool bh_box_is_a_cp(bh_box_t box)
{
    return box.base == BH_MAX_PES;
}

static inline uint32_t bh_box_pes(bh_box_t box)
{
    return bh_box_is_a_cp(box) ? 0 : bh_box_size(box);
}

/* One way to run a job. Between equally good candidates the lower alternative wins, then the one
 * that is listed first. */
typedef struct {
    uint32_t alternative; /* The algorithm's place in the order of priority; 0 is the first. */
    uint32_t best_pes;    /* The size that it asks for; 0 for that of its fastest candidate. */
    bh_box_shape_t shape; /* Ignored when pinned. */
    double duration;      /* Predicted, from start to end. */
    bool pinned;          /* It can run only in `box`, say because its input is there. */
    bh_box_t box;
    uint32_t first_levels; /* Unless pinned: a mask of the levels where its box may begin, or 0. */
    double afterwards;     /* What the jobs that wait for it would lose by this choice. */
} bh_candidate_t;

/* What a policy compares. */
static inline double bh_candidate_total(const bh_candidate_t *candidate)
{
    return candidate->duration + candidate->afterwards;
}

typedef struct {
    uint64_t id;     /* The caller's name for it; unique among queued and running jobs. */
    double arrival;  /* When it became ready. Submit a job only once that time has come. */
    uint32_t group;  /* Its program. Priorities compete within a group. */
    double priority; /* The predicted length of the longest chain of jobs that wait for it. */
    const bh_candidate_t *candidates;
    size_t candidate_count;
} bh_job_t;

/* A decision: this job starts now, in this partition. */
typedef struct {
    uint64_t id;
    size_t candidate; /* An index into the candidates that were submitted. */
    bh_box_t box;     /* Unless pinned, its free bits are the lowest address bits. */
    uint32_t slot;    /* The same on each of the box's levels. */
} bh_start_t;
