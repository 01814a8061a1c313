/* The leader's part of a sweep: finds the points that have yet to run, has the workforce run them,
 * records the results, and shows the progress on standard error. */
#pragma once
#include "host/sweep/bh_points.h"
#include "host/sweep/bh_sweep_database.h"
#include "host/sweep/bh_workforce.h"

/* Takes the database, which the caller closes. A point that fails is no failure here; an
 * interruption is BH_ERR_LIMIT. */
BH_MUST_CHECK bh_status_t bh_sweep_run(bh_sweep_database_t *database, const char *path,
                                       const bh_points_t *points, const bh_resumption_t *resumption,
                                       bh_workforce_t *workforce, bh_error_t *err);
