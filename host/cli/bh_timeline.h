/* Tasks, partitions and CPs over time, in Chrome's trace format, with a microsecond to the cycle.
 */
#pragma once
#include <stdio.h>

#include "sim/observe/bh_observer.h"

/* NULL if the host has no room. The caller owns it; `out` is borrowed, and whole once it finishes.
 */
bh_observer_t *bh_timeline_create(FILE *out);
