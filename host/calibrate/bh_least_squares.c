#include "host/calibrate/bh_least_squares.h"

#include <math.h>
#include <string.h>

#include "base/bh_bits.h"

/* A column with less than this share of its square outside the earlier ones adds nothing. */
static const double INDEPENDENCE = 1e-9;

/* By Cholesky's method. Takes dependent columns out of *active. */
static double solve(const bh_normal_equations_t *equations, unsigned *active, double *x)
{
    double lower[BH_MAX_UNKNOWNS][BH_MAX_UNKNOWNS], y[BH_MAX_UNKNOWNS];
    size_t column[BH_MAX_UNKNOWNS], count = 0;
    double residual = equations->total;
    BH_FOR_EACH_BIT (i, *active) {
        double *row = lower[count], left = equations->gram[i][i], moment = equations->moments[i];
        for (size_t j = 0; j < count; j++) {
            row[j] = equations->gram[i][column[j]];
            for (size_t m = 0; m < j; m++)
                row[j] -= row[m] * lower[j][m];
            row[j] /= lower[j][j];
            left -= row[j] * row[j];
            moment -= row[j] * y[j];
        }
        if (left <= INDEPENDENCE * equations->gram[i][i]) {
            *active &= ~(1U << i);
            continue;
        }
        row[count] = sqrt(left);
        y[count] = moment / row[count];
        residual -= y[count] * y[count];
        column[count++] = i;
    }
    memset(x, 0, BH_MAX_UNKNOWNS * sizeof *x);
    for (size_t i = count; i-- > 0;) {
        for (size_t j = i + 1; j < count; j++)
            y[i] -= lower[j][i] * x[column[j]];
        x[column[i]] = y[i] / lower[i][i];
    }
    return fmax(residual, 0);
}

double bh_least_squares(const bh_normal_equations_t *equations, unsigned allowed,
                        double x[BH_MAX_UNKNOWNS])
{
    for (unsigned active = allowed & ((1U << equations->unknowns) - 1);;) {
        const double residual = solve(equations, &active, x);
        unsigned worst = 0;
        double most_negative = 0;
        BH_FOR_EACH_BIT (i, active) {
            const double contribution = x[i] * sqrt(equations->gram[i][i]);
            if (contribution < most_negative) {
                most_negative = contribution;
                worst = 1U << i;
            }
        }
        if (!worst)
            return residual;
        active &= ~worst;
    }
}
