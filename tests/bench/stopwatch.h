/* The host's time, as the benchmark's programs measure it. */
#pragma once
#include <time.h>

typedef struct {
    double cpu, wall; /* In seconds. CPU time is summed over the threads. */
} stopwatch_t;

static inline double stopwatch_seconds(clockid_t clock)
{
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + 1e-9 * (double)now.tv_nsec;
}

static inline stopwatch_t stopwatch_start(void)
{
    return (stopwatch_t){stopwatch_seconds(CLOCK_PROCESS_CPUTIME_ID),
                         stopwatch_seconds(CLOCK_MONOTONIC)};
}

static inline stopwatch_t stopwatch_since(stopwatch_t start)
{
    const stopwatch_t now = stopwatch_start();
    return (stopwatch_t){now.cpu - start.cpu, now.wall - start.wall};
}
