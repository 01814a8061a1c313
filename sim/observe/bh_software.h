/* What the host knows of the code in the machine, and the machine itself does not. */
#pragma once
#include "base/bh_box.h"
#include "sim/observe/bh_binary.h"

typedef struct {
    bool happened;
    uint32_t rank, pc;
} bh_overflow_t;

/* A task, from its submission to its completion. */
typedef struct {
    uint64_t serial; /* Counts tasks from 1. 0 if there is none. */
    uint64_t submitted;
    bh_descriptor_t descriptor;
    bh_binary_t *binary;  /* NULL if there is no code, or it came from no file. */
    uint32_t stack_limit; /* The lowest address of the stack, or 0 if that is unknown. */
    uint32_t heap_top_at; /* The variable that raises that limit as the heap grows, or 0. */
    bh_overflow_t overflow;
} bh_live_task_t;

/* A high-level task has a place of its own, and leaves those of its slot to its sub-tasks. */
enum { BH_HIGH_LEVEL_TASK = BH_MAX_LEVELS * BH_MAX_SLOTS, BH_MAX_LIVE_TASKS };

struct bh_cores;

typedef struct {
    bh_binary_t *firmware;
    bh_live_task_t tasks[BH_MAX_LIVE_TASKS];
    /* Brings the sub-tasks among them up to date. NULL unless a high-level task is live. */
    void (*follow_subtasks)(const struct bh_cores *cores);
} bh_software_t;

/* Where the task of a CP's slot is among `tasks`. */
static inline uint32_t bh_task_index(uint32_t level, uint32_t slot)
{
    return level * BH_MAX_SLOTS + slot;
}

static inline bh_box_t bh_descriptor_box(const bh_descriptor_t *task)
{
    const bh_box_t box = {task->first_level, task->levels, task->base, task->free_mask};
    return box;
}

/* Its one core is the upper CP. */
static inline bool bh_task_is_high_level(const bh_live_task_t *task)
{
    return task->descriptor.kind == BH_MESSAGE_RUN_ON_UPPER_CP;
}

static inline bool bh_task_is_part_of(const bh_live_task_t *part, const bh_live_task_t *whole)
{
    return part->serial && part != whole && part->descriptor.id == whole->descriptor.id;
}

/* Its one core is a CP. */
static inline bool bh_task_is_serial(const bh_live_task_t *task)
{
    return task->descriptor.kind == BH_MESSAGE_RUN_ON_CP || bh_task_is_high_level(task);
}

static inline uint32_t bh_task_core_count(const bh_live_task_t *task)
{
    return bh_task_is_serial(task) ? 1 : bh_box_size(bh_descriptor_box(&task->descriptor));
}

static inline const char *bh_task_name(const bh_live_task_t *task)
{
    return task->binary ? task->binary->name : task->descriptor.code ? "a task" : "a move of data";
}
