/* Keeps the caller's locale and floating-point modes out of the library: a decimal comma would
 * change how programs read, and rounding modes or traps how the twin computes. Both belong to the
 * thread, so the rest of the process sees no change. */
#pragma once
#include <fenv.h>
#include <locale.h>

#include "base/bh_status.h"

typedef struct {
    locale_t locale, c_locale;
    fenv_t floating_point;
} bh_caller_t;

/* Saves the caller's settings and takes the defaults. */
void bh_caller_enter(bh_caller_t *caller);

/* Restores them, and passes `status` on. */
bh_status_t bh_caller_leave(bh_caller_t *caller, bh_status_t status);

/* In a public function: fails if the caller has passed NULL for `argument`. */
#define BH_REQUIRE(argument, err)                                                                  \
    BH_TRY((argument) ? BH_OK                                                                      \
                      : BH_FAIL((err), BH_ERR_INPUT, "%s: '%s' is NULL", __func__, #argument))
