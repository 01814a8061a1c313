/* Writes fitted formulas as the files that host/kb/bh_calibration.c reads. */
#pragma once
#include <stdio.h>

#include "host/calibrate/bh_calibrate.h"

void bh_write_calibration(FILE *file, const bh_fitted_primitive_t *fitted);

void bh_write_transfers(FILE *file, const bh_fitted_formula_t *load,
                        const bh_fitted_formula_t *unload);
