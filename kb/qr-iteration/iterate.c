/* QR iteration after Barbosa, Tavares and Padilha: a master iterates on the tridiagonal matrix and
 * streams its rotations to the others, which never talk among themselves but to pass them on. While
 * a PE applies one batch, its children have the one before, and its parent the next. */
#include "bands.h"
#include "sweep.h"

enum { D, E, Q, VALUES, VECTORS };
enum { SWEEPS, BATCH_WORDS };
enum { NOT_FINITE = 1, NO_CONVERGENCE, TOO_LARGE };

/* The scratch, whose size primitive.yaml's formula gives. */
typedef struct {
    uint32_t *mail; /* Two batches; and before and after them, tables. */
    uint32_t batch_bytes;
    float *band;
    uint32_t room;   /* In rows. */
    entry_t *matrix; /* On the master, in the last of that room. */
} space_t;

static space_t lay_out(const bh_arguments_t *arguments)
{
    const bh_operand_t *q = &arguments->operands[Q];
    const uint32_t batch = (uint32_t)arguments->values[BATCH_WORDS].integer;
    const uint32_t tables = q->columns + 2 * q->block_rows;
    const uint32_t mail = tables > 2 * batch ? tables : 2 * batch;
    space_t space = {.mail = (uint32_t *)arguments->scratch, .batch_bytes = 4 * batch};
    space.band = (float *)(space.mail + mail);
    space.room = (arguments->scratch_bytes / 4 - mail) / q->columns;
    space.matrix = (entry_t *)(space.band + (space.room - MASTER_ROWS) * q->columns);
    return space;
}

/* Sends d and e to the master, and returns their largest magnitude. */
static uint32_t gather_tridiagonal(const bh_operand_t *arrays, unsigned master, entry_t *matrix)
{
    const bh_block_t block = bh_my_block(&arrays[D]);
    const float *d = bh_row(&arrays[D], 0), *e = bh_row(&arrays[E], 0);
    uint32_t largest = bh_largest_magnitude(0, d, block.columns);
    for (uint32_t x = 0; x < block.columns; x++) {
        const uint32_t i = block.first_column + x;
        bh_put(master, (uint32_t *)&matrix[i].diagonal, bh_bits_of(d[x]));
        if (i == 0) {
            bh_put(master, (uint32_t *)&matrix[arrays[D].columns - 1].coupling, 0);
        } else {
            bh_put(master, (uint32_t *)&matrix[i - 1].coupling, bh_bits_of(e[x]));
            largest = bh_largest_magnitude(largest, &e[x], 1);
        }
    }
    return bh_global_magnitude(largest);
}

static void stream_rotations(const crew_t *crew, const space_t *space, sweeper_t *sweeper)
{
    batch_t *const batches[] = {(batch_t *)space->mail,
                                (batch_t *)BH_BYTES_ON(space->mail, space->batch_bytes)};
    batches[0]->bytes = batches[1]->bytes = 0;
    bool busy = true;
    for (uint32_t turn = crew->depth; bh_any(busy); turn++) {
        batch_t *batch = batches[turn % 2];
        if (crew->depth == 0)
            fill_batch(sweeper, batch, space->batch_bytes);
        busy = batch->bytes;
        if (!busy)
            continue;
        forward(crew, batch, end_of_runs(batch));
        rotate(space->band, crew->rows, batch);
        batch->bytes = 0;
    }
}

/* On the master: sends the eigenvalues out in order, and notes where each column belongs. */
static int deliver_values(const sweeper_t *sweeper, const bh_operand_t *values,
                          const dealt_t *dealt, tagged_t *targets)
{
    if (!has_converged(sweeper))
        return NO_CONVERGENCE;
    const eigenvalue_t *sorted = sorted_eigenvalues(sweeper);
    for (uint32_t i = 0; i < values->columns; i++) {
        if (!bh_is_finite(bh_magnitude(sorted[i].value)))
            return TOO_LARGE;
        bh_put(i / values->block_columns, (uint32_t *)bh_row(values, 0) + i % values->block_columns,
               bh_bits_of(sorted[i].value));
        targets[sorted[i].column] = column_target(dealt, i);
    }
    return 0;
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *arrays = arguments->operands, *q = &arrays[Q];
    const uint32_t order = q->columns;
    const space_t space = lay_out(arguments);
    const dealt_t dealt = {bh_grid_of(bh_shape(), q->grid_rows, q->grid_columns), bh_my_part(q)};
    crew_t crew;
    take_seat(&crew, arguments->frames);
    const uint32_t frames = arguments->frames[bh_rank() >> bh_shape().dimensions];
    cut_bands(&crew, order, space.room, arguments->equal_shares ? 1 : frames);

    const uint32_t largest = gather_tridiagonal(arrays, crew.master, space.matrix);
    if (!bh_is_finite(largest))
        return NOT_FINITE;
    gather_band(&dealt, &crew, q, space.band, space.mail);
    sweeper_t sweeper;
    if (crew.depth == 0)
        start_sweeping(&sweeper, space.matrix, order, largest,
                       (uint32_t)arguments->values[SWEEPS].integer);
    stream_rotations(&crew, &space, &sweeper);

    tagged_t *targets = (tagged_t *)space.mail;
    int failure = crew.depth ? 0 : deliver_values(&sweeper, &arrays[VALUES], &dealt, targets);
    /* Rotations keep what is not finite in Q. */
    if (!bh_is_finite(bh_largest_magnitude(0, space.band, crew.rows * order)))
        failure = NOT_FINITE;
    failure = (int)BH_MEET(BH_OPERATION_MAXIMUM, (uint32_t)failure);
    if (failure)
        return failure;
    spread(&crew, targets, targets + order);
    scatter_band(&dealt, &crew, &arrays[VECTORS], space.band, targets);
    return 0;
}
