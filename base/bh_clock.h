/* The host's time, for limits and progress. Nothing simulated depends on it. */
#pragma once
#include <time.h>

/* On a clock that only rises. */
static inline double bh_seconds_now(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
