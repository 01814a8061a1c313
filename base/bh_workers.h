/* Host threads that do one short job together, again and again. Between jobs they spin, since
 * waking a sleeper takes longer than most jobs; after a pause they sleep. Not thread-safe. */
#pragma once
#include <stdint.h>

#define BH_MAX_WORKERS 256

typedef struct bh_workers bh_workers_t;

/* `count` includes the caller. NULL if the host has no room; fewer threads if it has none to give.
 */
bh_workers_t *bh_workers_create(uint32_t count);

/* NULL is allowed. */
void bh_workers_destroy(bh_workers_t *workers);

/* Calls `job` once on each of the `count` workers, the caller being 0, and waits for them all. */
typedef void bh_job_function_t(void *argument, uint32_t worker, uint32_t count);
void bh_workers_run(bh_workers_t *workers, bh_job_function_t *job, void *argument);
