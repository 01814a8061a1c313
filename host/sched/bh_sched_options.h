/* How the scheduler is to decide, and the command-line options that say so. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

#include "base/bh_status.h"

typedef enum {
    BH_POLICY_PREDICTIVE, /* Weighs folding now against waiting. */
    BH_POLICY_FCFS,       /* First come, first served. */
    BH_POLICY_SCF,        /* Smallest request first. */
    BH_POLICY_LCF,        /* Largest request first. */
    BH_POLICY_EASY,       /* FCFS, but a job may pass the first if it does not delay it. */
} bh_policy_t;

typedef enum {
    BH_ALLOCATOR_BOX,   /* Any run of levels times a subcube. */
    BH_ALLOCATOR_BUDDY, /* Aligned powers of two, as on a hypercube. */
} bh_allocator_kind_t;

/* All zero is the default. */
typedef struct {
    bh_policy_t policy;
    bh_allocator_kind_t allocator;
    bool fold;         /* Start on fewer PEs or another network rather than wait. */
    bool as_printed;   /* Fold by the paper's Allocate_Partition, with its faults. */
    double fold_limit; /* Never fold to less than 1/fold_limit of the request; 0 for no limit. */
    bool ignore_slots; /* A level serves any number of partitions, and every slot is 0. */
} bh_sched_options_t;

typedef struct {
    const char *name;  /* Without its dashes. */
    const char *value; /* What --help calls the value, or NULL if the option takes none. */
    const char *help;
} bh_sched_option_t;

enum { BH_SCHED_OPTION_COUNT = 5 };
extern const bh_sched_option_t bh_sched_option_table[BH_SCHED_OPTION_COUNT];

/* Applies the option of the table that has `name`. */
BH_MUST_CHECK bh_status_t bh_sched_options_set(bh_sched_options_t *options, const char *name,
                                               const char *value, bh_error_t *err);

const char *bh_policy_name(bh_policy_t policy);
const char *bh_allocator_name(bh_allocator_kind_t kind);

/* Writes words such as "scf, folding by at most 4, box allocator". */
void bh_sched_options_describe(const bh_sched_options_t *options, char *text, size_t size);
