/* A report's `links`: where the flits of a run went, in a map of bounded size. */
#pragma once
#include "host/report/bh_json_values.h"
#include "sim/bh_engine_options.h"

/* From the options' `link_flits`, after the run. NULL if the host is out of memory. */
json_t *bh_report_links(const bh_engine_options_t *engine);
