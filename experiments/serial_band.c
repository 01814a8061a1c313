/* The iteration of serial_eigen.c at an order too large for one PE, for eigen.py to time. Rows are
 * rotated a strip at a time, and all strips take equally long, so it is enough to hold one.
 *
 * MATRIX is the tridiagonal matrix's entries. It is iterated on twice, with no rows and with a
 * strip of them, and a line is printed before, between and after. */
#include <bh_kernel.h>
#include <stdio.h>

#include "../kb/qr-iteration/rotate.h"
#include "../kb/qr-iteration/sweep.h"

#ifndef MATRIX
#define MATRIX                                                                                     \
    {                                                                                              \
        1, 0                                                                                       \
    }
#endif

#define MOST_SWEEPS 30

static entry_t first[] = {MATRIX}, second[] = {MATRIX};

enum { ORDER = sizeof first / sizeof *first };

static float strip[ORDER * TALLEST_STRIP];
static uint32_t words[1024];

static bool iterate(entry_t *matrix, uint32_t rows)
{
    sweeper_t sweeper;
    batch_t *batch = (batch_t *)words;
    uint32_t largest = 0;
    for (uint32_t i = 0; i < ORDER; i++) {
        const float cells[] = {matrix[i].diagonal, matrix[i].coupling};
        largest = bh_largest_magnitude(largest, cells, 2);
    }
    start_sweeping(&sweeper, matrix, ORDER, largest, MOST_SWEEPS);
    while (fill_batch(&sweeper, batch, sizeof words), batch->bytes)
        rotate(strip, rows, batch);
    puts("");
    return has_converged(&sweeper);
}

int main(void)
{
    if (bh_rank())
        return 0;
    puts("");
    return !(iterate(first, 0) && iterate(second, TALLEST_STRIP));
}
