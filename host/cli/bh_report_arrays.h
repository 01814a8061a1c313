/* A report's `arrays`: what went into a run and what came out, small enough to carry along. */
#pragma once
#include "host/cli/bh_json.h"
#include "host/cli/bh_workload.h"

/* After the run. NULL if the host is out of memory. */
json_t *bh_report_arrays(const bh_workload_t *workload, bh_driver_t *driver);
