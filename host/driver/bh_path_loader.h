/* Brings a machine's path tables into its routers. */
#pragma once
#include "host/driver/bh_driver.h"

/* For a machine that runs nothing yet. A task on the whole machine has DMA copy each table from
 * system memory over the level buses, which takes simulated time. With no tables, does nothing. */
BH_MUST_CHECK bh_status_t bh_load_paths(bh_driver_t *driver, const bh_machine_t *machine,
                                        bh_error_t *err);
