/* Holds a primitive's stored calibration against the twin. */
#pragma once
#include "host/calibrate/bh_calibrate.h"

/* Beyond this a table is out of date. Another release of the compiler should stay within it. */
#define BH_MOST_DRIFT 0.03

typedef struct {
    bool depends_on_data;
    double drift; /* The largest relative change of a witness; 1 where one is missing. */
    /* Of whole tasks, and of their loading and unloading alone, in trials that the fit never saw.
     */
    bh_accuracy_t tasks, transfers;
} bh_check_t;

/* Makes `trials_each` trials of each alternative and element type, besides the witnesses. */
BH_MUST_CHECK bh_status_t bh_check_calibration(bh_check_t *out, const bh_calibrator_t *calibrator,
                                               const bh_primitive_t *primitive, bh_error_t *err);
