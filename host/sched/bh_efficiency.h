/* How well a run used PEs of unequal speed, in the terms of Barbosa, Tavares and Padilha.
 * Speeds are in any one unit, and so are times. */
#pragma once
#include <stddef.h>

/* So many PEs of one speed. */
typedef struct {
    double count, speed;
} bh_pe_group_t;

/* The equivalent machine number: how many PEs of `base_speed` would work as fast as all these. */
static inline double bh_equivalent_machines(const bh_pe_group_t *groups, size_t count,
                                            double base_speed)
{
    double sum = 0;
    for (size_t i = 0; i < count; i++)
        sum += groups[i].count * groups[i].speed;
    return sum / base_speed;
}

typedef struct {
    double speedup;
    double efficiency; /* Heterogeneous: 1 if no PE ever waited or did more than its part. */
} bh_gain_t;

/* `serial_time` is that of one PE of the base speed. */
static inline bh_gain_t bh_gain_of(double serial_time, double time, double equivalent_machines)
{
    const bh_gain_t gain = {serial_time / time, serial_time / time / equivalent_machines};
    return gain;
}
