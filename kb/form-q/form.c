/* Multiplies the identity by the reflectors from the left, the shortest first, so that only a
 * leading block is not the identity yet. In each step the PEs send their parts of the columns' sums
 * and the next reflector to the keepers, the keepers send both on, and all pass over their cells.
 */
#include <bh_keepers.h>
#include <bh_magnitude.h>

#include "accumulate.h"

enum { V, Q };
enum { NOT_FINITE = 1 };

/* An index, on its keeper. */
typedef struct {
    bh_kept_t kept;
    pair_t pair;
    float sum;
    float parts[]; /* Of the sum: one from each PE of its grid column. */
} record_t;

typedef struct {
    bh_keepers_t keepers;
    uint32_t parts;
    pair_t *pairs;
    float *sums;
    bh_remote_t *to_u, *to_part; /* For each row, and for each column. */
} product_t;

static void address(const bh_keepers_t *keepers, bh_remote_t *to, const bh_axis_t *axis,
                    uint32_t offset)
{
    for (uint32_t local = 0; local < axis->count; local++)
        to[local] = bh_keepers_find(keepers, bh_axis_global(axis, local), offset);
}

/* primitive.yaml's `scratch` is the sum of what is laid out here. */
static void set_up(product_t *self, const bh_arguments_t *arguments)
{
    const bh_operand_t *matrix = &arguments->operands[Q];
    self->parts = bh_keepers_parts(matrix->grid_rows);
    self->pairs = (pair_t *)arguments->scratch;
    self->sums = (float *)(self->pairs + matrix->block_rows);
    self->to_u = (bh_remote_t *)(self->sums + matrix->block_columns);
    self->to_part = self->to_u + matrix->block_rows;
    bh_clear_words(self->pairs, (uint32_t *)self->to_u - (uint32_t *)self->pairs);
    bh_keepers_open(&self->keepers, arguments, matrix, self->to_part + matrix->block_columns,
                    sizeof(record_t) + self->parts * sizeof(float),
                    (bh_edge_t){self->pairs, sizeof(pair_t)},
                    (bh_edge_t){self->sums, sizeof(float)});
    const bh_part_t *part = &self->keepers.part;
    address(&self->keepers, self->to_u, &part->rows, offsetof(record_t, pair.u));
    address(&self->keepers, self->to_part, &part->columns,
            offsetof(record_t, parts) + part->rows.place * sizeof(float));
}

static void set_identity(const bh_operand_t *matrix, const bh_part_t *part)
{
    for (uint32_t y = 0; y < part->rows.count; y++) {
        float *cells = bh_row(matrix, y);
        const uint32_t index = bh_axis_global(&part->rows, y);
        bh_clear_words(cells, part->columns.count);
        if (bh_axis_holds(&part->columns, index))
            cells[bh_axis_below(&part->columns, index)] = 1;
    }
}

BH_INLINE void send(const bh_remote_t *to, const void *from, uint32_t pitch, uint32_t count)
{
    BH_EACH(i, count, {
        bh_put(to[i].rank, to[i].word, *(const uint32_t *)from);
        from = BH_BYTES_ON(from, pitch);
    });
}

/* The keepers' share of a step. */
static __attribute__((noinline)) void pass_on(const product_t *self, const record_t *end)
{
    const uint32_t parts = self->parts;
    bh_keepers_tell(&self->keepers, &end->kept, true, offsetof(record_t, pair), 2);
    BH_EACH_KEPT(record_t, record, &self->keepers, end)
    {
        record->sum = bh_keepers_sum(record->parts, parts);
        record->pair.v = record->pair.u;
    }
    bh_keepers_tell(&self->keepers, &end->kept, false, offsetof(record_t, sum), 1);
}

static bool all_finite(const bh_operand_t *matrix, const bh_part_t *part)
{
    uint32_t largest = 0;
    for (uint32_t y = 0; y < part->rows.count; y++)
        largest = bh_largest_magnitude(largest, bh_row(matrix, y), part->columns.count);
    return bh_is_finite(bh_global_magnitude(largest));
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *reflectors = &arguments->operands[V], *matrix = &arguments->operands[Q];
    static product_t self;
    set_up(&self, arguments);
    const bh_part_t *part = &self.keepers.part;
    set_identity(matrix, part);
    bh_barrier();

    /* Step k finishes the reflector before column k's. The last step has none to start. */
    block_t block = {bh_row(matrix, 0), matrix->pitch, 0, 0};
    for (uint32_t k = 1; k <= matrix->rows; k++) {
        if (block.rows)
            send(self.to_part, self.sums, sizeof(float), block.columns);
        block.rows += bh_axis_holds(&part->rows, k - 1);
        block.columns += bh_axis_holds(&part->columns, k - 1);
        if (k < matrix->rows && bh_axis_holds(&part->columns, k))
            send(self.to_u, (float *)bh_row(reflectors, 0) + block.columns, reflectors->pitch,
                 block.rows);
        const uint32_t kept = self.keepers.axis.share ? bh_axis_below(&self.keepers.axis, k) : 0;
        bh_barrier();
        if (kept)
            pass_on(&self, bh_keepers_record(&self.keepers, kept));
        bh_barrier();
        if (block.rows)
            accumulate(&block, self.pairs, self.sums);
    }
    return all_finite(matrix, part) ? 0 : NOT_FINITE;
}
