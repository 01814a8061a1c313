/* A report's `arrays`: what went into a run and what came out, small enough to carry along. */
#pragma once
#include "host/monitor/bh_monitor.h"
#include "host/report/bh_json_values.h"

typedef struct {
    const char *name;
    const bh_array_t *array;
    const char *number;    /* Its text, if the array has no data. */
    const size_t *program; /* NULL if it goes to every program that has the name. */
} bh_report_input_t;

/* After the run. NULL if the host is out of memory. */
json_t *bh_report_arrays(const bh_report_input_t *inputs, size_t input_count,
                         const bh_monitor_t *monitor, bh_driver_t *driver);
