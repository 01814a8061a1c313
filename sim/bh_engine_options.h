/* What a user can choose about a simulation. */
#pragma once
#include "csim/bh_state.h"

typedef enum {
    BH_ENGINE_CSIM,
    BH_ENGINE_RTL,
    BH_ENGINE_LOCKSTEP,
    BH_ENGINE_SYSTEMC, /* The RTL as a SystemC module. One in each process. */
} bh_engine_kind_t;

/* How the twin computes. All three give the same state in every cycle. */
typedef enum {
    BH_TWIN_FASTEST,  /* The tuned path, with AVX2 where the processor has it. */
    BH_TWIN_PORTABLE, /* The tuned path without AVX2. */
    BH_TWIN_PLAIN,    /* Every block, every cycle. */
} bh_twin_path_t;

/* A bit of the RTL that turns over by itself, at the start of a cycle. */
typedef struct {
    bh_block_kind_t block; /* Not a context: name it as a part of its level control. */
    uint32_t instance;
    const char *name; /* The register's path inside the block, or NULL for no flip. Borrowed. */
    uint64_t bit;     /* Counted on through the elements of an array. */
    uint64_t cycle;
} bh_flip_t;

typedef struct bh_wave bh_wave_t; /* See sim/wave/bh_wave.h. */

typedef struct {
    bh_machine_t machine;
    bh_engine_kind_t kind;
    bh_twin_path_t twin_path;
    uint64_t lockstep_seed; /* Picks the cycles in which lockstep compares. */
    uint32_t threads;       /* Of the host; 0 means 1. The result is the same for any number. */
    /* May be NULL. Borrowed. By node and port, gets 1 added for each flit that goes onto a link;
     * true after `settle`. It only looks on, so it is no part of the machine's state. */
    uint64_t (*link_flits)[BH_ROUTER_PORTS];

    /* The rest is for the engines that have RTL. */
    bh_wave_t *wave;   /* May be NULL. Borrowed. */
    uint64_t rtl_from; /* The twin stands in for the RTL until this cycle. */
    bool random_start; /* Registers hold noise until the reset. */
    uint64_t start_seed;
    bh_flip_t flip;
} bh_engine_options_t;
