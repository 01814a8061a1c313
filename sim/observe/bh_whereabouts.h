/* Says who waits where and for what, and which packets are under way. */
#pragma once
#include "sim/observe/bh_cores.h"

/* Adds lines to the message in *text on one task, or on the whole machine if `task` is NULL. PEs
 * are named by rank. What does not fit is left out. */
void bh_add_whereabouts(const bh_cores_t *cores, const bh_live_task_t *task, bh_error_t *text);
