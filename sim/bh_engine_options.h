/* What a user can choose about a simulation. */
#pragma once
#include "base/bh_machine.h"

typedef enum { BH_ENGINE_CSIM, BH_ENGINE_RTL, BH_ENGINE_LOCKSTEP } bh_engine_kind_t;

/* How the twin computes. All three give the same state in every cycle. */
typedef enum {
    BH_TWIN_FASTEST,  /* The tuned path, with AVX2 where the processor has it. */
    BH_TWIN_PORTABLE, /* The tuned path without AVX2. */
    BH_TWIN_PLAIN,    /* Every block, every cycle. */
} bh_twin_path_t;

typedef struct {
    bh_machine_t machine;
    bh_engine_kind_t kind;
    bh_twin_path_t twin_path;
    uint64_t lockstep_seed; /* Picks the cycles in which lockstep compares. */
    const char *wave_path;  /* NULL, or a .fst or .vcd file. Needs rtl or lockstep. */
    uint64_t wave_from;     /* The first cycle of the waveform. */
    uint64_t wave_to;       /* Its last cycle, or 0 to go on to the end. */
    uint32_t threads;       /* Of the host; 0 means 1. The result is the same for any number. */
} bh_engine_options_t;
