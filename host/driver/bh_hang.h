/* Proves that a machine is in an endless loop: it comes back to a state that it has been in. */
#pragma once
#include "sim/bh_engine.h"

/* Runs the machine on, for a few hundred instructions at most, never past `until` or a signal in
 * `wake`. Sets *period to the loop's length in cycles, or to 0 if none showed. */
BH_MUST_CHECK bh_status_t bh_hang_probe(bh_engine_t *engine, uint64_t until, uint32_t wake,
                                        uint64_t *period, bh_error_t *err);
