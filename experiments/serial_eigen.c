/* Eigen on one core, for eigen.py to time: the inner loops of the knowledge base, in place, with no
 * message, no check of the input and no copy. The columns are not even sorted, only listed in
 * order.
 *
 * It solves a matrix of each of the ORDERS, and prints a line before each stage and after the
 * last. With PRINT it then prints the bits of each eigenvalue and of its vector. */
#include <bh_kernel.h>
#include <stdio.h>

#include "../kb/form-q/accumulate.h"
#include "../kb/qr-iteration/rotate.h"
#include "../kb/qr-iteration/sweep.h"
#include "../kb/tridiagonal-reduction/householder.h"

#ifndef ORDERS
#define ORDERS 10
#define LARGEST 10
#define PRINT 0
#endif

#define BATCH_BYTES 4096
#define MOST_SWEEPS 30

static float cells[LARGEST * LARGEST];
static entry_t tridiagonal[LARGEST];

/* The stages take turns. */
static union {
    struct {
        edge_t rows[LARGEST], columns[STRIP - 1 + LARGEST];
    };
    struct {
        pair_t pairs[LARGEST];
        float sums[LARGEST];
    };
    uint32_t batch[BATCH_BYTES / 4];
} work;

/* Evenly spread from -1 to 1; eigen.py makes the same. */
static float random_cell(uint32_t row, uint32_t column, uint32_t seed)
{
    uint32_t bits = (seed << 20 | row << 10 | column) + 1;
    for (int round = 0; round < 3; round++)
        bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    return (float)(int32_t)bits * 0x1p-31F;
}

/* Finds the w of the last reflector, and reflects the diagonal. */
static void finish_reflection(edge_t *rows, const edge_t *columns, int32_t count)
{
    float product = 0;
    BH_EACH(i, count, {
        rows[i].w = rows[i].p + columns[i].p + tridiagonal[i].diagonal * rows[i].u;
        product += rows[i].w * rows[i].u;
    });
    BH_EACH(i, count, {
        const float u = rows[i].u, w = rows[i].w - product / 2 * u;
        rows[i].v = u;
        rows[i].w = w;
        tridiagonal[i].diagonal -= 2 * u * w;
    });
}

static void reduce(int32_t n)
{
    edge_t *rows = work.rows, *columns = work.columns + STRIP - 1;
    for (int32_t i = 1 - STRIP; i < n; i++)
        columns[i] = (edge_t){.floor = rows + (i > 0 ? i : 0)};
    for (int32_t i = 0; i < n; i++) {
        rows[i] = (edge_t){0};
        tridiagonal[i] = (entry_t){cells[i * n + i], 0};
    }
    for (int32_t k = n - 1; finish_reflection(rows, columns, k + 1), k > 0; k--) {
        const float last_v = rows[k].v, last_w = rows[k].w;
        float *x = cells + k, squares = 0;
        BH_EACH(i, k - 1, {
            rows[i].u = x[i * n] - rows[i].v * last_w - rows[i].w * last_v;
            squares += rows[i].u * rows[i].u;
        });
        const float pivot = x[(k - 1) * n] - rows[k - 1].v * last_w - rows[k - 1].w * last_v;
        const reflector_t reflector = reflector_for(pivot, squares);
        tridiagonal[k - 1].coupling = reflector.image;
        BH_EACH(i, k, {
            x[i * n] = columns[i].u = rows[i].u *= reflector.scale;
            columns[i].v = rows[i].v;
            columns[i].w = rows[i].w;
            rows[i].p = 0;
        });
        x[(k - 1) * n] = columns[k - 1].u = rows[k - 1].u = reflector.u_of_pivot;
        reflect_triangle(cells, n * sizeof(float), rows, columns, k, false);
    }
}

/* Q takes the place of the reflectors as they are used. It ends column by column. */
static void form_q(int32_t n)
{
    BH_EACH(i, n, work.pairs[i].u = work.sums[i] = 0);
    block_t block = {cells, n * sizeof(float), 0, 0};
    for (int32_t k = 0; k < n; k++) {
        BH_EACH(i, k, {
            work.pairs[i] = (pair_t){work.pairs[i].u, cells[i * n + k]};
            cells[i * n + k] = cells[k * n + i] = 0;
        });
        cells[k * n + k] = 1;
        block.rows = block.columns = k;
        accumulate(&block, work.pairs, work.sums);
    }
    BH_EACH(i, n, work.pairs[i].v = work.pairs[i].u);
    accumulate(&block, work.pairs, work.sums);
    for (int32_t y = 1; y < n; y++)
        BH_EACH(x, y, {
            const float cell = cells[y * n + x];
            cells[y * n + x] = cells[x * n + y];
            cells[x * n + y] = cell;
        });
}

static const eigenvalue_t *iterate(int32_t n)
{
    sweeper_t sweeper;
    batch_t *batch = (batch_t *)work.batch;
    start_sweeping(&sweeper, tridiagonal, n, bh_largest_magnitude(0, (float *)tridiagonal, 2 * n),
                   MOST_SWEEPS);
    while (fill_batch(&sweeper, batch, BATCH_BYTES), batch->bytes)
        rotate(cells, n, batch);
    return has_converged(&sweeper) ? sorted_eigenvalues(&sweeper) : NULL;
}

static void print_results(const eigenvalue_t *sorted, int32_t n)
{
    for (int32_t i = 0; i < n; i++) {
        printf("%lx", bh_bits_of(sorted[i].value));
        for (int32_t y = 0; y < n; y++)
            printf(" %lx", bh_bits_of(cells[sorted[i].column * n + y]));
        puts("");
    }
}

int main(void)
{
    static const int32_t orders[] = {ORDERS};
    if (bh_rank())
        return 0;
    for (uint32_t trial = 0; trial < sizeof orders / sizeof *orders; trial++) {
        const int32_t n = orders[trial];
        for (int32_t y = 0; y < n; y++)
            for (int32_t x = y; x < n; x++)
                cells[y * n + x] = random_cell(y, x, trial);
        puts("");
        puts(""); /* What this one takes is the cost of a line. */
        reduce(n);
        puts("");
        form_q(n);
        puts("");
        const eigenvalue_t *sorted = iterate(n);
        puts("");
        if (!sorted)
            return 1;
        if (PRINT)
            print_results(sorted, n);
    }
    return 0;
}
