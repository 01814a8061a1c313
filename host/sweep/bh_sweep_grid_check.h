/* Tries a grid's values on its command, without running anything. */
#pragma once
#include "host/sweep/bh_sweep_grid.h"

/* Fails if the command refuses some value wherever it is tried. A value that only some of its
 * points cannot take, such as more PEs than one of the machines has, passes: those points will
 * fail. The current folder must be the sweep file's. */
BH_MUST_CHECK bh_status_t bh_sweep_grid_check(const bh_sweep_grid_t *grid, bh_error_t *err);
