/* Every way in which a tuned task fits the machine, with its price: each alternative on each site,
 * in each grid and distribution. That is thousands, so tasks that are alike share a menu. */
#pragma once
#include "host/monitor/bh_fit.h"

typedef struct {
    bh_operand_t layout;
    double dma; /* The cycles that loading it, or unloading an output, adds to the task. */
} bh_menu_array_t;

typedef struct {
    bh_fit_request_t request;
    size_t site;
    bool in_pes;   /* Otherwise it runs on a CP, which knows only system memory. */
    double cycles; /* If no array is loaded or unloaded. */
    double alone;  /* If all are. */
    const bh_menu_array_t *arrays;
} bh_menu_way_t;

enum { BH_MENU_LEADERS = 32 };

typedef struct {
    bh_menu_way_t *ways; /* By site, and there the fewest `cycles` first. */
    size_t count;
    size_t site_starts[BH_MAX_SITES + 1];
    size_t leaders[2 * BH_MENU_LEADERS]; /* The best by `cycles`, and the best by `alone`. */
    size_t leader_count;
} bh_menu_t;

/* A menu stays valid until this many others have been asked for. */
enum { BH_MENUS_KEPT = 32 };

/* The menus of one planner. Zeroed, it has none. */
typedef struct bh_menus {
    struct bh_kept_menu *kept[BH_MENUS_KEPT]; /* The one that was asked for last comes first. */
} bh_menus_t;

/* For a task that has been through bh_fit_find. The planner must have its `menus`. */
BH_MUST_CHECK bh_status_t bh_menu_find(const bh_menu_t **out, const bh_planner_t *planner,
                                       const bh_task_t *task, bh_error_t *err);

void bh_menus_release(bh_menus_t *menus);
