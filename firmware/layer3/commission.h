/* Reads what the monitor gave a high-level task, and makes descriptors of it for the level CPs. The
 * code, the width of the box and the slot come from here alone, never from the task. */
#pragma once
#include "user_task.h"

static inline const bh_subtask_plan_t *commission_plan(const bh_commission_t *commission,
                                                       uint32_t entry)
{
    return (const bh_subtask_plan_t *)commission->plans + entry;
}

/* Whether those bytes of system memory are the task's. */
bool commission_covers(const bh_commission_t *commission, uint32_t address, uint32_t bytes,
                       bool writes);

/* Writes the arguments and lists of a request that has been checked onto its level's desk. */
void commission_prepare(bh_descriptor_t *out, const bh_descriptor_t *high_level,
                        const bh_subtask_t *request);
