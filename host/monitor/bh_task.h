/* A task: one run of a kernel in one partition. It makes one call, one pass of a call that is too
 * large for the machine, or a batch of calls. */
#pragma once
#include "host/language/bh_dataflow.h"
#include "host/monitor/bh_dealing.h"
#include "host/sched/bh_job.h"

typedef struct bh_task bh_task_t;

/* Bytes of a store. */
typedef struct {
    struct bh_store *store;
    size_t offset, bytes;
} bh_span_t;

typedef struct {
    bh_task_t *task;
    size_t operand;
} bh_use_t;

/* A span that tasks read as a whole, so that it is worth keeping in the PEs between them. */
typedef struct {
    bh_span_t span;
    bh_use_t *readers;
    size_t reader_count;
    size_t readers_left; /* Those that have not ended. */
} bh_cacheable_t;

typedef struct {
    bh_span_t span;
    bh_use_t writer;
} bh_write_t;

/* An array's home in system memory. */
typedef struct bh_store {
    bh_datum_t *datum;
    bool is_result;   /* So it must be unloaded, and outlive its last reader. */
    uint32_t address; /* 0 until something has to lie there. */
    size_t uses_left; /* Spans of it in tasks that have not ended. */
    bh_write_t *writes;
    size_t write_count;
    bool writes_sorted;
    bh_cacheable_t *whole;
} bh_store_t;

typedef struct {
    bh_span_t *spans; /* One, or in a batch whose rows lie apart, one for each call. */
    size_t span_count;
    size_t strides;            /* Runs of evenly spaced spans; DMA takes a run at a time. */
    uint32_t dropped_rows;     /* Of a pass's output: the halo's rows that come before the span. */
    bool narrows;              /* The spans hold int64, and the kernel takes int32. */
    bool read_in_parts;        /* Of an output: some task reads a span that is not exactly this. */
    bh_cacheable_t *cacheable; /* Or NULL. */
} bh_task_operand_t;

struct bh_task {
    const bh_signature_t *signature; /* Of one call, or of the pass's band. */
    uint32_t calls;                  /* 0 unless it is a batch. */
    uint32_t pass, pass_count;       /* From 1; both 0 unless it is a pass. */
    bool has_halo;
    uint32_t alternatives; /* A bit for each that the user's overrides leave. */
    bool is_tuned;         /* One of those is distributed, so it is planned with its chain. */
    bh_dealing_t dealing;  /* As much of the user's choice as they can obey. */

    bh_box_shape_t shape; /* Of a pass that runs beside the others; otherwise it has 0 levels. */

    bh_position_t position;
    bh_task_operand_t *operands;
    bh_datum_t *const *scalars; /* As in a call. */

    bh_task_t **successors;
    size_t successor_count;
    double estimate; /* Rough cycles, for the critical path. */
    double priority; /* The longest chain of estimates after it. */

    /* The monitor's. */
    uint32_t id;
    size_t program;
    size_t awaited; /* Predecessors that have not ended. */
    uint64_t ready_cycle;
    bool has_started;
    uint32_t moved; /* A bit for each input that has been redistributed for it. */
    bh_task_t *next;
    struct bh_candidates *candidates; /* While it is in the scheduler's queue. */
};

/* An operand's type as the kernel sees it: in a batch, a matrix with a row per call. */
bh_array_type_t bh_task_operand_type(const bh_task_t *task, size_t operand);

/* Whether it reads or writes that array. */
bool bh_task_touches(const bh_task_t *task, const bh_cacheable_t *array);

/* Where a datum lies. Its outermost array must have a store. */
bh_span_t bh_span_of(const bh_datum_t *datum);

/* How many of an operand's spans, from `first` on and `most` at most, are evenly spaced. */
size_t bh_even_run(const bh_span_t *first, size_t most);
