/* The tuned path. It takes partitions away from the plain path, lets them lag behind the clock and
 * moves them in leaps. Whenever anything looks at one, it is handed back: the plain path steps it
 * from the end of its last leap up to the present. */
#pragma once
#include "csim/bh_twin.h"

typedef struct bh_tuned bh_tuned_t;

/* NULL if the host has no room. `twin` is borrowed, and must be just after reset. */
bh_tuned_t *bh_tuned_create(bh_twin_t *twin, bool may_use_avx2, uint32_t threads);
void bh_tuned_destroy(bh_tuned_t *tuned);

/* Call before each bh_twin_step. */
void bh_tuned_prepare_cycle(bh_tuned_t *tuned);

/* While the plain path is asleep: moves the clock on until it has work again, or until `until`.
 * False, with the clock unmoved, if the tuned path has no work either. */
bool bh_tuned_skip(bh_tuned_t *tuned, uint64_t until);

/* Brings the whole twin up to the present. */
void bh_tuned_settle(bh_tuned_t *tuned);

/* Brings up to the present whatever the host's access to system memory could tell from. */
void bh_tuned_settle_memory(bh_tuned_t *tuned, uint32_t address, size_t bytes, bool writes);

/* PE instructions that were retired in leaps, as of the last settling. */
uint64_t bh_tuned_instructions(const bh_tuned_t *tuned);
