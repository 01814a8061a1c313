/* What a run gained over one PE of the machine's fastest kind. */
#pragma once
#include "host/monitor/bh_monitor.h"
#include "host/sched/bh_efficiency.h"

typedef struct {
    uint32_t pes;               /* The most that were in partitions at one time. */
    double equivalent_machines; /* The most that those of any one time were worth. */
    double cycles;              /* From the first arrival to the last end. */
    double serial_cycles;
    bool serial_is_given; /* By the options. Otherwise it is predicted, memory disregarded. */
    /* Not if a program failed, no PE was used, or some task has no algorithm for one PE. */
    bool has_gain;
    bh_gain_t gain;
} bh_parallelism_t;

/* For a monitor that has run, with a machine or without. */
bh_parallelism_t bh_parallelism_of(const bh_monitor_t *monitor);
