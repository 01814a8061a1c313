/* The RTL and the twin side by side. They are compared at seeded random strides, so that the tuned
 * path gets to leap between the looks. A difference is then traced to its first cycle by replay. */
#pragma once
#include "sim/bh_journal.h"

/* Damages the twin of a lockstep engine now, to show that lockstep notices. */
void bh_lockstep_plant(bh_engine_t *engine, bh_fault_t fault);
