#include "host/calibrate/bh_check.h"

#include <math.h>
#include <stdlib.h>

typedef struct {
    const bh_calibrator_t *calibrator;
    const bh_calibration_t *calibration;
    double drift;
    double *task_errors, *transfer_errors;
    size_t count;
    bh_error_t *err;
} checker_t;

static bh_status_t check_witness(checker_t *checker, bh_trial_name_t name)
{
    double cycles = 0;
    name.series = BH_SERIES_FIT;
    for (name.number = 0; name.number < BH_WITNESS_TRIALS; name.number++) {
        bh_trial_t trial;
        bool found;
        BH_TRY(bh_trial_measure(&trial, &found, checker->calibrator->kb, &name, checker->err));
        cycles += found ? trial.measured.run : 0;
    }
    const double stored = checker->calibration->entries[name.entry].witness[name.element];
    if (cycles != stored)
        checker->drift = fmax(checker->drift, fabs(cycles - stored) / fmax(cycles, stored));
    return BH_OK;
}

static bh_status_t check_prediction(checker_t *checker, const bh_trial_t *trial)
{
    const bh_planner_t planner = {.machine = trial->machine, .kb = checker->calibrator->kb};
    const bh_task_t task = bh_trial_task(trial);
    const bh_cost_t real = trial->measured;
    bh_cost_t predicted;
    BH_TRY(bh_cost_of(&predicted, &planner, &task, &trial->fit, &trial->work, checker->err));
    const double excess = bh_cost_total(predicted) / bh_cost_total(real) - 1;
    if (checker->calibrator->on_judged)
        checker->calibrator->on_judged(trial, excess);
    checker->task_errors[checker->count] = fabs(excess);
    checker->transfer_errors[checker->count++] =
        fabs((predicted.load + predicted.unload) / (real.load + real.unload) - 1);
    return BH_OK;
}

static bh_status_t check_entry(checker_t *checker, size_t entry)
{
    const bh_primitive_t *primitive = checker->calibration->primitive;
    BH_FOR_EACH_BIT (element, primitive->operands[primitive->specialised]->elements) {
        bh_trial_name_t name = {primitive, entry, (bh_element_t)element, BH_SERIES_CHECK, 0};
        BH_TRY(check_witness(checker, name));
        for (; name.number < checker->calibrator->trials_each; name.number++) {
            bh_trial_t trial;
            bool found;
            BH_TRY(bh_trial_measure(&trial, &found, checker->calibrator->kb, &name, checker->err));
            if (found)
                BH_TRY(check_prediction(checker, &trial));
        }
    }
    return BH_OK;
}

bh_status_t bh_check_calibration(bh_check_t *out, const bh_calibrator_t *calibrator,
                                 const bh_primitive_t *primitive, bh_error_t *err)
{
    checker_t checker = {.calibrator = calibrator, .err = err};
    BH_TRY(bh_calibration_find(bh_kb_calibrations(calibrator->kb), primitive, &checker.calibration,
                               err));
    const size_t most =
        (size_t)(BH_BATCH_ENTRY + 1) * BH_ELEMENT_TYPES * calibrator->trials_each + 1;
    checker.task_errors = calloc(2 * most, sizeof(double));
    if (!checker.task_errors)
        return BH_OUT_OF_MEMORY(err);
    checker.transfer_errors = checker.task_errors + most;

    bh_status_t status = BH_OK;
    for (size_t i = 0; i <= BH_BATCH_ENTRY && status == BH_OK; i++)
        if (bh_calibrated_alternative(primitive, i))
            status = check_entry(&checker, i);
    if (status == BH_OK)
        *out = (bh_check_t){checker.calibration->depends_on_data, checker.drift,
                            bh_accuracy_of(checker.task_errors, checker.count),
                            bh_accuracy_of(checker.transfer_errors, checker.count)};
    free(checker.task_errors);
    return status;
}
