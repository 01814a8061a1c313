/* Clears the columns above the first superdiagonal, from the last to the first, so that what is
 * left to do is always a leading block. In each step the PEs send their parts of p and the next
 * column to the keepers, the keepers send back v, w and u, and all pass over their cells. */
#include "symmetry.h"

/* The keepers' sum. The buses add whole numbers, so the terms go in fixed point, as two halves of
 * 16 bits. */
BH_INLINE float sum_of_keepers(float term)
{
    const bh_scale_t scale = bh_scale_to(15, bh_global_magnitude(bh_magnitude(term)));
    const int32_t high = bh_round(term * scale.in);
    const int32_t low = bh_round((term * scale.in - (float)high) * 0x1p16F);
    const int32_t highs = (int32_t)bh_global_sum((uint32_t)high);
    const int32_t lows = (int32_t)bh_global_sum((uint32_t)low);
    return ((float)highs + (float)lows * 0x1p-16F) * scale.out;
}

/* What the other PEs do meanwhile. */
BH_INLINE void add_nothing(void)
{
    bh_global_magnitude(0);
    bh_global_sum(0);
    bh_global_sum(0);
}

/* The value of the one PE that gives anything but +0. */
BH_INLINE float announce(float value)
{
    return bh_float_of(bh_global_or(bh_bits_of(value)));
}

/* A PE that keeps nothing is slow, and only answers the reductions of work_on_vectors. */
BH_INLINE void stand_by(void)
{
    add_nothing();
    BH_UNROLLED (announcement, 5)
        bh_global_or(0);
    add_nothing();
}

/* Sends the rows' parts of p, and clears them. */
static void send_parts(edge_t *rows, uint32_t count)
{
    BH_EACH(y, count, {
        bh_put(rows[y].rank, rows[y].word, *(uint32_t *)&rows[y].p);
        *(uint32_t *)&rows[y].p = 0;
    });
}

/* The same for the rows above the diagonal in a local column, whose cells go along as x. Returns
 * how many they are. */
static uint32_t send_parts_and_column(const reduction_t *self, uint32_t x)
{
    const uint32_t back = offsetof(record_t, parts) - offsetof(record_t, x) +
                          self->keepers.part.columns.place * sizeof(float);
    const uint32_t *cell = (uint32_t *)bh_row(&self->arrays[V], 0) + x;
    const uint32_t pitch = self->arrays[V].pitch, count = self->columns[x].floor - self->rows;
    edge_t *const rows = self->rows;
    BH_EACH(y, count, {
        const bh_remote_t to = {rows[y].rank, rows[y].word};
        bh_put(to.rank, to.word, *(uint32_t *)&rows[y].p);
        bh_put(to.rank, BH_BYTES_ON(to.word, -back), *cell);
        *(uint32_t *)&rows[y].p = 0;
        cell = BH_ANCHOR(BH_BYTES_ON(cell, pitch));
    });
    return count;
}

/* Finds the w of the last reflector, and reflects the diagonal. */
BH_INLINE void finish_reflection(const reduction_t *self, const record_t *end)
{
    const uint32_t parts = self->parts;
    float product = 0;
    BH_EACH_KEPT(record_t, record, &self->keepers, end)
    {
        const float u = record->u, p = record->diagonal * u + bh_keepers_sum(record->parts, parts);
        record->w = p;
        product += p * u;
    }
    const float half = sum_of_keepers(product) / 2;
    BH_EACH_KEPT(record_t, record, &self->keepers, end)
    {
        const float v = record->u, w = record->w - half * v;
        record->diagonal -= 2 * v * w;
        record->v = v;
        record->w = w;
    }
}

/* Shortens the records before *end by that of `index`, and returns it; NULL if it is elsewhere. */
BH_INLINE record_t *take_last(const bh_keepers_t *keepers, record_t **end, uint32_t index)
{
    record_t *last = BH_BYTES_ON(*end, -keepers->record_bytes);
    if (*end == keepers->records || last->kept.index != index)
        return NULL;
    *end = last;
    return last;
}

/* Brings column k up to date, given that index's v and w, and sets u to its reflector. Returns what
 * its pivot becomes. */
BH_INLINE float next_reflector(const bh_keepers_t *keepers, record_t *end, uint32_t k, float last_v,
                               float last_w)
{
    record_t *pivot = take_last(keepers, &end, k - 1);
    float squares = 0;
    BH_EACH_KEPT(record_t, record, keepers, end)
    {
        record->x -= record->v * last_w + record->w * last_v;
        squares += record->x * record->x;
    }
    const float x = announce(pivot ? pivot->x - (pivot->v * last_w + pivot->w * last_v) : 0);
    const reflector_t reflector = reflector_for(x, sum_of_keepers(squares));
    BH_EACH_KEPT(record_t, record, keepers, end)
    record->u = record->x * reflector.scale;
    if (pivot)
        pivot->u = reflector.u_of_pivot;
    return reflector.image;
}

/* Compiled once for rows and columns, since memory is tight. */
static __attribute__((noinline, noclone)) void tell(const bh_keepers_t *keepers,
                                                    const record_t *end, bool rows)
{
    bh_keepers_tell(keepers, &end->kept, rows, offsetof(record_t, v), 3);
}

/* Sends v, w and u to the edges, and u also into the column that it has cleared. That has the edge
 * `column` on the PEs that lie `across` ranks into each grid row. */
BH_INLINE void publish(const reduction_t *self, const record_t *end, uint32_t across,
                       const edge_t *column)
{
    const uint32_t x = column - self->columns;
    tell(&self->keepers, end, true);
    tell(&self->keepers, end, false);
    BH_EACH_KEPT(record_t, record, &self->keepers, end)
    bh_put(record->kept.row.rank + across, (uint32_t *)record->row + x, *(uint32_t *)&record->u);
}

/* The keepers' share of step k. */
BH_INLINE void work_on_vectors(const reduction_t *self, record_t **end, uint32_t k)
{
    static record_t none; /* All zero. */
    finish_reflection(self, *end);
    record_t *own = take_last(&self->keepers, end, k);
    const record_t *last = own ? own : &none;
    const uint32_t across = bh_global_or(last->kept.column.rank);
    const edge_t *column = (edge_t *)bh_global_or((uint32_t)last->kept.column.word);
    const float v = announce(last->v), w = announce(last->w);
    const float beside = next_reflector(&self->keepers, *end, k, v, w);
    if (own)
        own->x = beside;
    if (*end != self->keepers.records)
        publish(self, *end, across, column);
}

BH_TOGETHER void reflect(const reduction_t *self, uint32_t columns)
{
    reflect_triangle(bh_row(&self->arrays[V], 0), self->arrays[V].pitch, self->rows, self->columns,
                     (int32_t)columns, true);
}

/* Unscales an element of d or e and sends it to its place. False if it overflows. */
static bool deliver(const reduction_t *self, const bh_operand_t *vector, uint32_t k, float scaled)
{
    const float value = scaled * self->scale.out;
    const uint32_t rank = k / vector->block_columns, local = k - rank * vector->block_columns;
    bh_put(rank, (uint32_t *)bh_row(vector, 0) + local, bh_bits_of(value));
    return bh_is_finite(bh_magnitude(value));
}

static bool deliver_all(const reduction_t *self)
{
    const record_t *end = bh_keepers_record(&self->keepers, self->keepers.axis.count);
    BH_EACH_KEPT(record_t, record, &self->keepers, end)
    if (!deliver(self, &self->arrays[D], record->kept.index, record->diagonal) ||
        !deliver(self, &self->arrays[E], record->kept.index, record->x))
        return false;
    return true;
}

/* Takes index k out of the leading block, if it is the last of these edges. */
BH_INLINE bool drop(const edge_t *edges, uint32_t *count, uint32_t k)
{
    const bool held = *count && edges[*count - 1].index == k;
    *count -= held;
    return held;
}

int bh_kernel(const bh_arguments_t *arguments)
{
    static reduction_t self;
    set_up(&self, arguments);
    const int failure = take_input(&self);
    if (failure)
        return failure;

    /* This PE's rows, columns and records in the leading block. */
    uint32_t rows = self.keepers.part.rows.count, columns = self.keepers.part.columns.count;
    record_t *end = bh_keepers_record(&self.keepers, self.keepers.axis.count);
    if (!rows || !columns)
        rows = columns = 0;
    for (uint32_t k = self.arrays[V].rows; k-- > 0;) {
        const uint32_t sent =
            drop(self.columns, &columns, k) ? send_parts_and_column(&self, columns) : 0;
        send_parts(self.rows + sent, rows - sent);
        drop(self.rows, &rows, k);
        bh_barrier();
        if (self.keepers.axis.share)
            work_on_vectors(&self, &end, k);
        else
            stand_by();
        bh_barrier();
        reflect(&self, columns);
    }
    return bh_any(!deliver_all(&self)) ? TOO_LARGE : 0;
}
