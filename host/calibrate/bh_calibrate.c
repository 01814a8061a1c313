#include "host/calibrate/bh_calibrate.h"

#include <math.h>
#include <stdlib.h>

enum {
    /* A task spends about this long on starting, so errors in a shorter run hardly matter. */
    START_FRAMES = 500,
    TRIALS_RUN_TWICE = 3,
    MOST_FRUITLESS_DRAWS = 3,
};

/* Other data must change a run's time by this much to count. */
static const double DATA_EFFECT = 0.05;

typedef struct {
    bh_calibrator_t *calibrator;
    bh_fitted_primitive_t *result;
    double *errors;
    size_t error_count;
    bh_error_t *err;
} session_t;

static int compare_reals(const void *left, const void *right)
{
    const double a = *(const double *)left, b = *(const double *)right;
    return (a > b) - (a < b);
}

bh_accuracy_t bh_accuracy_of(double *errors, size_t count)
{
    if (count == 0)
        return (bh_accuracy_t){0};
    qsort(errors, count, sizeof *errors, compare_reals);
    return (bh_accuracy_t){count, (errors[(count - 1) / 2] + errors[count / 2]) / 2,
                           errors[count - 1]};
}

static double scale_of(const bh_trial_t *trial, double cycles)
{
    return cycles + START_FRAMES * trial->machine.slots;
}

static bh_status_t try_other_data(session_t *session, const bh_trial_t *trial)
{
    bh_trial_t again = *trial;
    again.seed++;
    again.unloads = 0;
    const bh_status_t status = bh_trial_run(&again, BH_DATA_NOISE, session->err);
    if (status != BH_OK)
        return status == BH_ERR_PROGRAM ? BH_OK : status;
    session->result->depends_on_data |= fabs(again.measured.run - trial->measured.run) >
                                        DATA_EFFECT * scale_of(trial, trial->measured.run);
    return BH_OK;
}

/* Appends the trials of one alternative and type. */
static bh_status_t measure(session_t *session, bh_trial_name_t name, double *witness)
{
    bh_calibrator_t *calibrator = session->calibrator;
    const size_t first = calibrator->trial_count;
    for (name.number = 0; name.number < calibrator->trials_each; name.number++) {
        if (name.number == MOST_FRUITLESS_DRAWS && calibrator->trial_count == first)
            break;
        bh_trial_t trial;
        bool found;
        BH_TRY(bh_trial_measure(&trial, &found, calibrator->kb, &name, session->err));
        if (!found)
            continue;
        bh_trial_t *kept =
            BH_APPEND(&calibrator->arena, calibrator->trials, calibrator->trial_count);
        if (!kept)
            return BH_OUT_OF_MEMORY(session->err);
        *kept = trial;
        if (name.number < BH_WITNESS_TRIALS)
            *witness += trial.measured.run;
        if (name.number < TRIALS_RUN_TWICE && !session->result->depends_on_data)
            BH_TRY(try_other_data(session, &trial));
    }
    return BH_OK;
}

static bh_status_t regress(bh_fitted_formula_t *formula, const bh_observation_t *observations,
                           size_t count, size_t groups, size_t most_factors, bh_error_t *err)
{
    const bh_regression_t problem = {.samples = observations,
                                     .sample_count = count,
                                     .group_count = groups,
                                     .unit_count = BH_UNIT_COUNT,
                                     .factor_count = formula->factors.count,
                                     .most_factors = most_factors,
                                     .guesses = formula->factors.guesses,
                                     .guess_count = formula->factors.guess_count,
                                     .keeps_guesses = formula->factors.keeps_guesses};
    return bh_regress(&formula->model, &problem, err);
}

static bh_status_t fit_run(session_t *session, bh_fitted_entry_t *entry, const bh_trial_t *trials,
                           size_t count)
{
    bh_arena_t *arena = &session->calibrator->arena;
    bh_observation_t *observations = BH_NEW(arena, bh_observation_t, count);
    if (!observations)
        return BH_OUT_OF_MEMORY(session->err);
    for (size_t i = 0; i < count; i++) {
        const bh_signature_t *signature = &trials[i].signature;
        const bh_element_t element = signature->types[signature->primitive->specialised].element;
        observations[i].group = __builtin_popcount(entry->elements & ((1U << element) - 1));
        observations[i].time = trials[i].measured.run;
        observations[i].scale = scale_of(&trials[i], trials[i].measured.run);
    }
    BH_TRY(bh_factors_find(&entry->run.factors, observations, trials, count, arena, session->err));
    BH_TRY(regress(&entry->run, observations, count, __builtin_popcount(entry->elements),
                   BH_MAX_TERM_FACTORS, session->err));
    for (const bh_observation_t *each = observations; each < observations + count; each++) {
        double *error = BH_APPEND(arena, session->errors, session->error_count);
        if (!error)
            return BH_OUT_OF_MEMORY(session->err);
        const double excess =
            (bh_model_predict(&entry->run.model, each) - each->time) / each->scale;
        *error = fabs(excess);
        if (session->calibrator->on_judged)
            session->calibrator->on_judged(&trials[each - observations], excess);
    }
    return BH_OK;
}

static bh_status_t calibrate_entry(session_t *session, size_t index)
{
    bh_calibrator_t *calibrator = session->calibrator;
    const bh_primitive_t *primitive = session->result->primitive;
    bh_fitted_entry_t *entry = &session->result->entries[index];
    const size_t first = calibrator->trial_count;
    BH_FOR_EACH_BIT (element, primitive->operands[primitive->specialised]->elements) {
        const size_t before = calibrator->trial_count;
        const bh_trial_name_t name = {primitive, index, (bh_element_t)element, BH_SERIES_FIT, 0};
        BH_TRY(measure(session, name, &entry->witness[__builtin_popcount(entry->elements)]));
        entry->elements |= (uint32_t)(calibrator->trial_count > before) << element;
    }
    if (!entry->elements)
        return BH_OK;
    return fit_run(session, entry, calibrator->trials + first, calibrator->trial_count - first);
}

bh_status_t bh_calibrate_primitive(bh_fitted_primitive_t *out, bh_calibrator_t *calibrator,
                                   const bh_primitive_t *primitive, bh_error_t *err)
{
    session_t session = {.calibrator = calibrator, .result = out, .err = err};
    *out = (bh_fitted_primitive_t){.primitive = primitive};
    for (size_t i = 0; i <= BH_BATCH_ENTRY; i++)
        if (bh_calibrated_alternative(primitive, i))
            BH_TRY(calibrate_entry(&session, i));
    if (session.error_count == 0)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "%s/primitive.yaml: found no call of %s to measure; 'requires', 'when' and "
                       "'time' must admit small arrays, and numbers from 1 to 9 or the defaults",
                       primitive->folder, primitive->name);
    out->accuracy = bh_accuracy_of(session.errors, session.error_count);
    return BH_OK;
}

static bh_status_t fit_transfers(bh_fitted_formula_t *out, bh_calibrator_t *calibrator, bool unload,
                                 bh_error_t *err)
{
    size_t count = 0;
    bh_observation_t *observations =
        BH_NEW(&calibrator->arena, bh_observation_t, calibrator->trial_count);
    if (!observations)
        return BH_OUT_OF_MEMORY(err);
    out->factors = (bh_factors_t){
        .names = {BH_UNIT_NAMES, "words", "transfers", "(transfers > 0)", "code_words"},
        .count = BH_UNIT_COUNT + 4};
    for (size_t i = 0; i < calibrator->trial_count; i++) {
        const bh_trial_t *trial = &calibrator->trials[i];
        if (trial->fit.mode == BH_MODE_SERIAL) /* It uses no DMA. */
            continue;
        const bh_traffic_t traffic = unload ? trial->work.unload : trial->work.load;
        const double cycles = unload ? trial->measured.unload : trial->measured.load;
        observations[count++] =
            (bh_observation_t){.time = cycles,
                               .scale = scale_of(trial, cycles),
                               .factors = {trial->machine.slots, bh_vote_cycles(&trial->machine), 1,
                                           traffic.words, traffic.transfers, traffic.transfers > 0,
                                           unload ? 0 : trial->work.code_words}};
    }
    return regress(out, observations, count, 1, 2, err); /* DMA's time is linear in each count. */
}

bh_status_t bh_calibrate_transfers(bh_fitted_formula_t *load, bh_fitted_formula_t *unload,
                                   bh_calibrator_t *calibrator, bh_error_t *err)
{
    BH_TRY(fit_transfers(load, calibrator, false, err));
    return fit_transfers(unload, calibrator, true, err);
}
