/* The sub-tasks of a high-level task pass no mailbox of the host's. So they are read from Layer 3's
 * own table in the upper CP: `subtasks`, whose entries start with a descriptor, and the mask
 * `running_subtasks`. A firmware without these two symbols shows none. */
#pragma once
#include "sim/observe/bh_cores.h"

typedef struct {
    uint32_t entries, entry_bytes, running; /* The first and the last are addresses, or 0. */
} bh_subtask_table_t;

bh_subtask_table_t bh_subtask_table(const bh_binary_t *firmware);

/* Whether `parent` has a sub-task whose box starts on `level`, and its descriptor if so. */
bool bh_subtask_on(const bh_cores_t *cores, bh_subtask_table_t table, const bh_descriptor_t *parent,
                   uint32_t level, bh_descriptor_t *out);

/* Its completion lies in that level's mailbox for some cycles after it has left the table. */
bool bh_subtask_end(const bh_cores_t *cores, const bh_descriptor_t *subtask, bh_completion_t *out);
