/* The options that damage flits on the links, whatever the machine file says. */
#pragma once
#include "host/cli/bh_options.h"

typedef struct {
    uint32_t threshold;
    uint64_t seed;
} bh_noise_options_t;

void bh_noise_declare(bh_noise_options_t *noise, bh_options_t *options);

/* After parsing. */
void bh_noise_apply(const bh_noise_options_t *noise, const bh_options_t *options,
                    bh_machine_t *machine);
