#include "host/calibrate/bh_regression.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_ROUNDS = 48, EVERY_TERM = (1 << BH_MAX_UNKNOWNS) - 1 };

/* Errors below this are not worth another term. */
static const double CLOSE_ENOUGH = 0.004;
/* What one more coefficient must gain in log-likelihood, times two. It is well above the usual 2,
 * because each term is the best of thousands. */
static const double COEFFICIENT_PRICE = 6;
/* The share of the samples on which a new term must weigh. */
static const double LEAST_SPREAD = 0.025;
/* A group that hardly meets a term could give it any coefficient. So each coefficient pays this
 * share of what it would add to the squared times of all samples. */
static const double RESTRAINT = 1e-4;

typedef struct {
    const bh_regression_t *problem;
    bh_model_t model;
    double *columns; /* For each term, its value in each sample over that sample's scale. */
    bh_normal_equations_t equations[BH_MAX_GROUPS];
    double restraints[BH_MAX_UNKNOWNS];
    bh_term_t best; /* Of the terms that were tried in this round. */
    double best_error;
} search_t;

bool bh_term_multiply(bh_term_t *term, size_t factor)
{
    if (term->count == BH_MAX_TERM_FACTORS)
        return false;
    size_t place = term->count++;
    for (; place > 0 && term->factors[place - 1] > factor; place--)
        term->factors[place] = term->factors[place - 1];
    term->factors[place] = (uint8_t)factor;
    return true;
}

static double value_of(const bh_term_t *term, const bh_observation_t *sample)
{
    double value = 1;
    for (size_t i = 0; i < term->count; i++)
        value *= sample->factors[term->factors[i]];
    return value;
}

double bh_model_predict(const bh_model_t *model, const bh_observation_t *sample)
{
    double time = 0;
    for (size_t i = 0; i < model->term_count; i++)
        time += model->coefficients[sample->group][i] * value_of(&model->terms[i], sample);
    return time;
}

static bh_term_t without(bh_term_t term, size_t place)
{
    for (term.count--; place < term.count; place++)
        term.factors[place] = term.factors[place + 1];
    return term;
}

/* Makes `term` the last unknown, number `index`, of each group's equations. */
static void set_last_term(search_t *search, size_t index, bh_term_t term)
{
    const bh_regression_t *problem = search->problem;
    search->model.terms[index] = term;
    search->restraints[index] = 0;
    for (size_t group = 0; group < problem->group_count; group++) {
        bh_normal_equations_t *equations = &search->equations[group];
        equations->unknowns = index + 1;
        equations->moments[index] = 0;
        memset(equations->gram[index], 0, sizeof equations->gram[index]);
    }
    for (size_t i = 0; i < problem->sample_count; i++) {
        const bh_observation_t *sample = &problem->samples[i];
        bh_normal_equations_t *equations = &search->equations[sample->group];
        const double value = value_of(&term, sample) / sample->scale;
        double *row = &search->columns[i * BH_MAX_UNKNOWNS];
        row[index] = value;
        equations->moments[index] += value * sample->time / sample->scale;
        for (size_t j = 0; j <= index; j++)
            equations->gram[index][j] += value * row[j];
        search->restraints[index] += RESTRAINT * value * value;
    }
    for (size_t group = 0; group < problem->group_count; group++)
        search->equations[group].gram[index][index] += search->restraints[index];
}

/* Fits the allowed terms. Returns minus twice the log-likelihood, less a constant. */
static double error_with(search_t *search, unsigned allowed)
{
    const double samples = (double)search->problem->sample_count;
    double squares = 0;
    for (size_t group = 0; group < search->problem->group_count; group++) {
        double *x = search->model.coefficients[group];
        squares += bh_least_squares(&search->equations[group], allowed, x);
        for (size_t i = 0; i < BH_MAX_UNKNOWNS; i++)
            squares -= search->restraints[i] * x[i] * x[i];
    }
    return samples * log(squares / samples + CLOSE_ENOUGH * CLOSE_ENOUGH);
}

/* A term that grows faster than the time itself weighs on only a few samples. It could mend those,
 * but would ruin predictions beyond them. */
static bool is_widespread(const search_t *search, size_t index)
{
    const size_t samples = search->problem->sample_count;
    double squares = 0, fourth_powers = 0;
    for (size_t i = 0; i < samples; i++) {
        const double value = search->columns[i * BH_MAX_UNKNOWNS + index];
        squares += value * value;
        fourth_powers += value * value * value * value;
    }
    return squares * squares > LEAST_SPREAD * (double)samples * fourth_powers;
}

static bool has_term(const bh_model_t *model, const bh_term_t *term)
{
    for (const bh_term_t *each = model->terms; each < model->terms + model->term_count; each++)
        if (each->count == term->count && memcmp(each->factors, term->factors, term->count) == 0)
            return true;
    return false;
}

static void try_term(search_t *search, bh_term_t term)
{
    if (has_term(&search->model, &term))
        return;
    set_last_term(search, search->model.term_count, term);
    if (!is_widespread(search, search->model.term_count))
        return;
    const double error = error_with(search, EVERY_TERM) + term.count; /* The simpler of equals. */
    if (error < search->best_error) {
        search->best_error = error;
        search->best = term;
    }
}

static void try_multiples(search_t *search, bh_term_t term)
{
    try_term(search, term);
    for (size_t i = search->problem->unit_count; i < search->problem->factor_count; i++) {
        bh_term_t multiple = term;
        if (term.count < search->problem->most_factors && bh_term_multiply(&multiple, i))
            try_term(search, multiple);
    }
}

/* Tries what differs from `term` in one factor. */
static void try_neighbours(search_t *search, bh_term_t term)
{
    try_multiples(search, term);
    for (size_t place = 1; place < term.count; place++)
        try_multiples(search, without(term, place));
    for (size_t unit = 0; unit < search->problem->unit_count; unit++) {
        term.factors[0] = (uint8_t)unit;
        try_term(search, term);
    }
}

static double term_price(const search_t *search)
{
    return COEFFICIENT_PRICE * (double)(search->problem->group_count + 1);
}

static bool add_best_term(search_t *search)
{
    const size_t count = search->model.term_count;
    search->best.count = 0;
    search->best_error = error_with(search, (1U << count) - 1) - term_price(search);
    for (size_t unit = 0; unit < search->problem->unit_count; unit++)
        try_multiples(search, (bh_term_t){1, {(uint8_t)unit}});
    for (size_t i = 0; i < search->problem->guess_count; i++)
        try_multiples(search, search->problem->guesses[i]);
    for (size_t i = 0; i < count; i++)
        try_neighbours(search, search->model.terms[i]);
    if (search->best.count)
        set_last_term(search, search->model.term_count++, search->best);
    return search->best.count;
}

static bool drop_weakest_term(search_t *search)
{
    bh_model_t *model = &search->model;
    const unsigned all = (1U << model->term_count) - 1;
    size_t weakest = model->term_count;
    double least =
        model->term_count > BH_MAX_TERMS ? INFINITY : error_with(search, all) + term_price(search);
    for (size_t i = 0; i < model->term_count && model->term_count > 1; i++) {
        const double error = error_with(search, all & ~(1U << i));
        if (error < least) {
            least = error;
            weakest = i;
        }
    }
    if (weakest == model->term_count)
        return false;
    for (model->term_count--; weakest < model->term_count; weakest++)
        set_last_term(search, weakest, model->terms[weakest + 1]);
    return true;
}

bh_status_t bh_regress(bh_model_t *out, const bh_regression_t *problem, bh_error_t *err)
{
    search_t search = {.problem = problem};
    search.columns = calloc(problem->sample_count + 1, BH_MAX_UNKNOWNS * sizeof(double));
    if (!search.columns)
        return BH_OUT_OF_MEMORY(err);
    for (size_t i = 0; i < problem->sample_count; i++) {
        const bh_observation_t *sample = &problem->samples[i];
        search.equations[sample->group].total += pow(sample->time / sample->scale, 2);
    }

    for (size_t i = 0; i < problem->guess_count && i < BH_MAX_TERMS; i++)
        if (!has_term(&search.model, &problem->guesses[i]))
            set_last_term(&search, search.model.term_count++, problem->guesses[i]);
    bool grew = !problem->keeps_guesses;
    for (size_t round = 0; round < MOST_ROUNDS && grew; round++) {
        grew = add_best_term(&search);
        while (drop_weakest_term(&search)) {
        }
    }
    error_with(&search, (1U << search.model.term_count) - 1);
    *out = search.model;
    free(search.columns);
    return BH_OK;
}
