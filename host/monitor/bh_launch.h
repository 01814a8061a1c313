/* Puts what a task needs into system memory, and sends the machine its descriptor. */
#pragma once
#include "host/driver/bh_driver.h"
#include "host/monitor/bh_plan.h"
#include "host/monitor/bh_redistribution.h"

/* Start with the first two, and the rest zero. */
typedef struct {
    bh_driver_t *driver;
    const bh_planner_t *planner; /* Only high-level tasks need it. */
    bh_arena_t arena;
    struct bh_installed {
        const bh_code_t *code;
        uint32_t address;
    } * installed;
    size_t installed_count;
} bh_launcher_t;

/* A task in the machine. The caller fills in what comes before the blocks. */
typedef struct {
    uint32_t id;
    bh_box_t box;
    uint32_t slot, spare_slots;
    uint32_t blocks[BH_MAX_OPERANDS + 3]; /* Of system memory, in use until it ends. */
    size_t block_count;
    struct bh_subtasks *subtasks; /* Of a high-level task. */
} bh_launch_t;

/* The plan's operands must have their addresses. BH_ERR_INPUT: system memory is full, or an int64
 * does not narrow. */
BH_MUST_CHECK bh_status_t bh_launch_task(bh_launcher_t *launcher, bh_launch_t *launch,
                                         const bh_task_t *task, const bh_plan_t *plan,
                                         bh_error_t *err);

/* Launches a task that only unloads. */
BH_MUST_CHECK bh_status_t bh_launch_unloading(bh_launcher_t *launcher, bh_launch_t *launch,
                                              const bh_resident_t *resident, bh_error_t *err);

/* The launch's box is the redistribution's, and the operands must have their addresses. */
BH_MUST_CHECK bh_status_t bh_launch_redistribution(bh_launcher_t *launcher, bh_launch_t *launch,
                                                   const bh_redistribution_t *redistribution,
                                                   const bh_placed_t *from, const bh_placed_t *to,
                                                   bh_error_t *err);

/* Frees the blocks, once the task has ended or failed to launch. */
void bh_launch_release(bh_launcher_t *launcher, bh_launch_t *launch);

/* Notes that a task has ended, and frees the stores that no other needs. */
void bh_launcher_release_stores(bh_launcher_t *launcher, const bh_task_t *task);

/* Where the code lies in system memory. It is put there the first time. */
BH_MUST_CHECK bh_status_t bh_launcher_install(bh_launcher_t *launcher, const bh_code_t *code,
                                              uint32_t *address, bh_error_t *err);

/* A kernel's argument block, but for the scalars that only the run will tell. */
bh_arguments_t bh_arguments_of(const bh_signature_t *signature, const bh_fit_t *fit);

bh_message_kind_t bh_run_message(bh_mode_t mode);
