/* Small least-squares problems whose coefficients may not be negative. A cost that is a sum of
 * positive terms stays sensible far outside the range in which it was measured. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

enum { BH_MAX_UNKNOWNS = 20 };

/* The normal equations of A x = b. */
typedef struct {
    size_t unknowns;
    double gram[BH_MAX_UNKNOWNS][BH_MAX_UNKNOWNS]; /* A'A; only the lower triangle is read. */
    double moments[BH_MAX_UNKNOWNS];               /* A'b. */
    double total;                                  /* b'b. */
} bh_normal_equations_t;

/* Solves for the unknowns in the mask `allowed`, dropping those that come out negative or that
 * others already explain. The rest of `x` is 0. Returns the sum of squared residuals. */
double bh_least_squares(const bh_normal_equations_t *equations, unsigned allowed,
                        double x[BH_MAX_UNKNOWNS]);
