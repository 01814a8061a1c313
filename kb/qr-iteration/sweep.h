/* Implicit QR iteration on a symmetric tridiagonal matrix, with Wilkinson's shift, within one PE.
 * Sweeps chase the bulge upwards (the QL form), so eigenvalues settle from the top. The iteration
 * stops whenever a batch of rotations is full, and goes on from there. */
#pragma once
#include <bh_magnitude.h>

#include "batch.h"

/* The matrix is scaled until its largest cell is about 2^SWEEP_EXPONENT. */
#define SWEEP_EXPONENT 20

/* Added to what a rotation is made from, so that no square underflows. */
#define NUDGE 0x1p-50F

#define ROUNDING 0x1p-24F

/* From this many sweeps for one eigenvalue on, the block is searched for a split before each. */
#define SWEEPS_BEFORE_SEARCH 2

/* From this many on, a coupling need only be small beside the whole matrix, not its neighbours. */
#define SWEEPS_BEFORE_SETTLING 8

/* A row of the matrix. */
typedef struct {
    float diagonal;
    float coupling; /* To the next row. */
} entry_t;

typedef struct {
    entry_t *rows, *last;
    bh_scale_t scale;
    float largest;
    uint32_t sweeps, most_sweeps; /* For the eigenvalue at `top`. */
    entry_t *top, *bottom;        /* The block that is being swept. */
    /* A sweep is under way while `at` is below `top`. */
    entry_t *at;
    float cosine, sine;
    float lead; /* The cell into which the next rotation turns the bulge. */
    float owed; /* Yet to be taken from the diagonal at `at`. */
} sweeper_t;

/* `largest` is the finite magnitude of the largest cell, and the last coupling is 0. */
static void start_sweeping(sweeper_t *self, entry_t *rows, uint32_t order, uint32_t largest,
                           uint32_t most_sweeps)
{
    const bh_scale_t scale = bh_scale_to(SWEEP_EXPONENT, largest);
    for (uint32_t i = 0; i < order; i++)
        rows[i] = (entry_t){rows[i].diagonal * scale.in, rows[i].coupling * scale.in};
    self->rows = self->top = self->bottom = self->at = rows;
    self->last = rows + order - 1;
    self->scale = scale;
    self->largest = bh_float_of(largest) * scale.in;
    self->sweeps = 0;
    self->most_sweeps = most_sweeps;
}

static inline bool has_converged(const sweeper_t *self)
{
    return self->top == self->last;
}

BH_INLINE bool splits_after(const entry_t *row, float least)
{
    const float beside = __builtin_fabsf(row[0].diagonal) + __builtin_fabsf(row[1].diagonal);
    return __builtin_fabsf(row->coupling) <= ROUNDING * beside + least;
}

/* Passes the eigenvalues that have settled, and finds the block below them. False if none is left.
 */
BH_INLINE bool find_block(sweeper_t *self)
{
    float least = self->sweeps < SWEEPS_BEFORE_SETTLING ? 4 * NUDGE : ROUNDING * self->largest;
    for (; !has_converged(self) && splits_after(self->top, least); self->top++) {
        self->sweeps = 0;
        least = 4 * NUDGE;
    }
    self->at = self->top;
    if (has_converged(self))
        return false;
    if (self->bottom <= self->top || self->sweeps >= SWEEPS_BEFORE_SEARCH) {
        entry_t *bottom = self->top + 1;
        while (bottom != self->last && !splits_after(bottom, least))
            bottom++;
        self->bottom = bottom;
    }
    return true;
}

/* False if the iteration is over, for better or worse. */
BH_INLINE bool begin_sweep(sweeper_t *self)
{
    if (!find_block(self) || self->sweeps == self->most_sweeps)
        return false;
    const entry_t *top = self->top;
    const float ratio = (top[1].diagonal - top->diagonal) / (2 * top->coupling);
    const float root = __builtin_copysignf(__builtin_sqrtf(ratio * ratio + 1), ratio);
    self->lead = self->bottom->diagonal - top->diagonal + top->coupling / (ratio + root);
    self->cosine = self->sine = 1;
    self->owed = 0;
    self->at = self->bottom;
    self->sweeps++;
    return true;
}

/* Makes the next `count` rotations of the sweep, at least one. */
BH_INLINE void chase(sweeper_t *self, rotation_t *rotation, uint32_t count)
{
    float cosine = self->cosine, sine = self->sine, lead = self->lead, owed = self->owed;
    entry_t *at = self->at;
    const entry_t *const stop = at - count;
    do {
        const float bulge = sine * at[-1].coupling, coupling = cosine * at[-1].coupling;
        lead += __builtin_copysignf(NUDGE, lead);
        /* With the sign of `lead` the cosine is positive. One division serves all three ratios. */
        const float length =
            __builtin_copysignf(__builtin_sqrtf(lead * lead + bulge * bulge), lead);
        const float sum = length + lead, inverse = 1 / (length * sum);
        sine = bulge * (inverse * sum);
        cosine = lead * (inverse * sum);
        *rotation++ = (rotation_t){bulge * (inverse * length), sine};

        const float diagonal = at->diagonal - owed;
        const float mixed = (at[-1].diagonal - diagonal) * sine + 2 * cosine * coupling;
        owed = sine * mixed;
        *at = (entry_t){diagonal + owed, length};
        lead = cosine * mixed - coupling;
    } while (--at != stop);
    self->cosine = cosine;
    self->sine = sine;
    self->lead = lead;
    self->owed = owed;
    self->at = at;
}

BH_INLINE void end_sweep(const sweeper_t *self)
{
    *self->top = (entry_t){self->top->diagonal - self->owed, self->lead};
    self->bottom->coupling = 0;
}

/* Fills a batch of `bytes` in all. It stays empty once the iteration is over. */
BH_TOGETHER void fill_batch(sweeper_t *self, batch_t *batch, uint32_t bytes)
{
    const uintptr_t end = (uintptr_t)batch + bytes;
    run_t *run = first_run(batch);
    while ((uintptr_t)&run->rotations[1] <= end && (self->at != self->top || begin_sweep(self))) {
        const uint32_t room = (end - (uintptr_t)run->rotations) / sizeof(rotation_t);
        const uint32_t left = (uint32_t)(self->at - self->top);
        run->column = (uint32_t)(self->at - self->rows);
        run->count = left < room ? left : room;
        chase(self, run->rotations, run->count);
        if (self->at == self->top)
            end_sweep(self);
        run = run_after(run);
    }
    batch->bytes = (uintptr_t)run - (uintptr_t)first_run(batch);
}

/* An eigenvalue and the column of its vector. They take the place of the entries. */
typedef struct {
    float value;
    uint32_t column;
} eigenvalue_t;

/* Unscales the eigenvalues of a matrix that has converged, and sorts them by Shell's method. */
static const eigenvalue_t *sorted_eigenvalues(const sweeper_t *self)
{
    eigenvalue_t *sorted = (eigenvalue_t *)self->rows;
    const uint32_t order = (uint32_t)(self->last - self->rows) + 1;
    for (uint32_t i = 0; i < order; i++)
        sorted[i] = (eigenvalue_t){self->rows[i].diagonal * self->scale.out, i};
    for (uint32_t gap = order; gap > 1;) {
        gap = gap / 3 + 1;
        for (uint32_t i = gap; i < order; i++) {
            const eigenvalue_t moving = sorted[i];
            uint32_t to = i;
            for (; to >= gap && sorted[to - gap].value > moving.value; to -= gap)
                sorted[to] = sorted[to - gap];
            sorted[to] = moving;
        }
    }
    return sorted;
}
