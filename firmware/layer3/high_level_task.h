/* The upper CP's one high-level task, as its dispatcher sees it. Sub-tasks carry the task's own id,
 * and a level runs one at a time, so the mailbox that a message is in tells whose it is. */
#pragma once
#include "cp.h"

/* Starts the task that this descriptor describes, or kills the running one. False if the descriptor
 * is for a level CP instead. */
bool high_level_take(const volatile bh_descriptor_t *descriptor);

bool high_level_has_id(uint32_t id);

/* Of messages from that level's CP which have the task's id. Text goes on to the monitor, under the
 * rank that its core has in the whole task: the box's PEs, the upper CP, then the level CPs. */
void high_level_collect(uint32_t level, const volatile bh_completion_t *completion);
uint32_t high_level_rank(uint32_t level, uint32_t rank);
