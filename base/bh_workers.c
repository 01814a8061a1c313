#include "base/bh_workers.h"

#include <pthread.h>
#include <sched.h>
#include <stdalign.h>
#include <stdatomic.h>
#include <stdbool.h>
#include <stdlib.h>

/* Some microseconds of spinning, then about a millisecond of letting others have the core. */
enum { SPINS = 500, YIELDS = 2000, CACHE_LINE = 64 };

struct bh_workers {
    /* The caller writes the first line and the workers the second. */
    alignas(CACHE_LINE) atomic_uint round;
    bh_job_function_t *job; /* NULL ends the threads. */
    void *argument;
    uint32_t count;
    alignas(CACHE_LINE) atomic_uint finished;
    alignas(CACHE_LINE) atomic_uint numbered, sleepers;
    pthread_mutex_t mutex;
    pthread_cond_t wake;
    pthread_t threads[BH_MAX_WORKERS];
};

static void relax(unsigned tries)
{
    if (tries >= SPINS)
        sched_yield();
#ifdef __x86_64__
    __builtin_ia32_pause();
#endif
}

static void await_round(bh_workers_t *workers, unsigned round)
{
    for (unsigned tries = 0; tries < SPINS + YIELDS; tries++) {
        if (atomic_load(&workers->round) == round)
            return;
        relax(tries);
    }
    pthread_mutex_lock(&workers->mutex);
    atomic_fetch_add(&workers->sleepers, 1);
    while (atomic_load(&workers->round) != round)
        pthread_cond_wait(&workers->wake, &workers->mutex);
    atomic_fetch_sub(&workers->sleepers, 1);
    pthread_mutex_unlock(&workers->mutex);
}

static void *work(void *argument)
{
    bh_workers_t *workers = argument;
    const uint32_t worker = atomic_fetch_add(&workers->numbered, 1) + 1;
    for (unsigned round = 1;; round++) {
        await_round(workers, round);
        if (!workers->job)
            return NULL;
        workers->job(workers->argument, worker, workers->count);
        atomic_fetch_add(&workers->finished, 1);
    }
}

/* Gives the number of the round that it starts. */
static unsigned start(bh_workers_t *workers, bh_job_function_t *job, void *argument)
{
    workers->job = job;
    workers->argument = argument;
    const unsigned round = atomic_fetch_add(&workers->round, 1) + 1;
    if (atomic_load(&workers->sleepers)) {
        pthread_mutex_lock(&workers->mutex);
        pthread_cond_broadcast(&workers->wake);
        pthread_mutex_unlock(&workers->mutex);
    }
    return round;
}

bh_workers_t *bh_workers_create(uint32_t count)
{
    bh_workers_t *workers = aligned_alloc(alignof(bh_workers_t), sizeof *workers);
    if (!workers)
        return NULL;
    *workers = (bh_workers_t){
        .count = 1, .mutex = PTHREAD_MUTEX_INITIALIZER, .wake = PTHREAD_COND_INITIALIZER};
    while (workers->count < count && workers->count < BH_MAX_WORKERS &&
           pthread_create(&workers->threads[workers->count], NULL, work, workers) == 0)
        workers->count++;
    return workers;
}

void bh_workers_destroy(bh_workers_t *workers)
{
    if (!workers)
        return;
    start(workers, NULL, NULL);
    for (uint32_t worker = 1; worker < workers->count; worker++)
        pthread_join(workers->threads[worker], NULL);
    free(workers);
}

void bh_workers_run(bh_workers_t *workers, bh_job_function_t *job, void *argument)
{
    const unsigned expected = start(workers, job, argument) * (workers->count - 1);
    job(argument, 0, workers->count);
    for (unsigned tries = 0; atomic_load(&workers->finished) != expected; tries++)
        relax(tries);
}
