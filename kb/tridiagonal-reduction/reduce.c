/* Clears the columns above the first superdiagonal, from the last to the first, so that what is
 * left to do is always a leading block. In each step the PEs send their parts of p and the next
 * column to the keepers, the keepers send back v, w and u, and all pass over their cells. */
#include "symmetry.h"

/* How many of a PE's rows, columns and kept indices lie in the leading block. */
typedef struct {
    uint32_t rows, columns;
    kept_t *kept_end;
} active_t;

#define EACH_KEPT(kept, self, end)                                                                 \
    for (kept_t *kept = (self)->kept; kept != (end); kept = BH_BYTES_ON(kept, (self)->kept_bytes))

/* The keepers' sum, on the keepers. The buses add whole numbers, so the terms go in fixed point, as
 * two halves of 16 bits. The other PEs are slow, and only answer. */
BH_INLINE float sum_of_keepers(const reduction_t *self, float term)
{
    if (!self->keeping.share) {
        bh_global_magnitude(0);
        bh_global_sum(0);
        bh_global_sum(0);
        return 0;
    }
    const bh_scale_t scale = bh_scale_to(15, bh_global_magnitude(bh_magnitude(term)));
    const int32_t high = bh_round(term * scale.in);
    const int32_t low = bh_round((term * scale.in - (float)high) * 0x1p16F);
    const int32_t highs = (int32_t)bh_global_sum((uint32_t)high);
    const int32_t lows = (int32_t)bh_global_sum((uint32_t)low);
    return ((float)highs + (float)lows * 0x1p-16F) * scale.out;
}

/* The value of the one PE that gives anything but +0. */
BH_INLINE float announce(float value)
{
    return bh_float_of(bh_global_or(bh_bits_of(value)));
}

static void send_parts(edge_t *edges, uint32_t count)
{
    BH_EACH(i, count, {
        bh_put(edges[i].rank, (uint32_t *)edges[i].address, ((uint32_t *)&edges[i].p)[0]);
        ((uint32_t *)&edges[i].p)[0] = 0;
    });
}

/* Sends the cells above the diagonal in a local column, as x. */
static void send_column(const reduction_t *self, uint32_t x)
{
    const uint32_t back =
        offsetof(kept_t, parts) - offsetof(kept_t, x) + self->part.columns.place * sizeof(float);
    const uint32_t *cell = (uint32_t *)bh_row(&self->arrays[V], 0) + x;
    const uint32_t pitch = self->arrays[V].pitch;
    for (const edge_t *row = self->rows, *end = self->columns[x].floor; row != end; row++) {
        bh_put(row->rank, (uint32_t *)(row->address - back), *cell);
        cell = BH_BYTES_ON(cell, pitch);
    }
}

/* Keeps u in the column that it has cleared. */
static void store_reflector(const reduction_t *self, uint32_t x)
{
    float *cell = (float *)bh_row(&self->arrays[V], 0) + x;
    const uint32_t pitch = self->arrays[V].pitch;
    for (const edge_t *row = self->rows, *end = self->columns[x].floor; row != end; row++) {
        *cell = row->u;
        cell = BH_BYTES_ON(cell, pitch);
    }
}

/* Finds the w of the last reflector, and reflects the diagonal. */
BH_INLINE void finish_reflection(const reduction_t *self, const kept_t *end)
{
    float product = 0;
    EACH_KEPT(kept, self, end)
    {
        float p = kept->diagonal * kept->u;
        const float *part = kept->parts, *last = part + self->parts;
        do {
            BH_UNROLLED (i, BH_GROUP)
                p += part[i];
        } while ((part += BH_GROUP) != last);
        kept->w = p;
        product += p * kept->u;
    }
    const float half = sum_of_keepers(self, product) / 2;
    EACH_KEPT(kept, self, end)
    {
        kept->w -= half * kept->u;
        kept->diagonal -= 2 * kept->u * kept->w;
    }
}

/* Brings column k up to date, and finds its reflector. `last` is index k, on its keeper. */
BH_INLINE reflector_t next_reflector(const reduction_t *self, const kept_t *end, const kept_t *last,
                                     uint32_t k)
{
    const float last_u = announce(last ? last->u : 0), last_w = announce(last ? last->w : 0);
    float squares = 0, pivot = 0;
    EACH_KEPT(kept, self, end)
    {
        const float x = kept->x - kept->u * last_w - kept->w * last_u;
        kept->x = x;
        if (kept->index == k - 1)
            pivot = x;
        else
            squares += x * x;
    }
    pivot = announce(pivot);
    return reflector_for(pivot, sum_of_keepers(self, squares));
}

BH_INLINE void tell(audience_t audience, const uint32_t *ranks, uint32_t count, float v, float w,
                    float u)
{
    BH_EACH(i, count, {
        const uint32_t rank = audience.rank + ranks[i];
        bh_put(rank, (uint32_t *)&audience.edge->v, bh_bits_of(v));
        bh_put(rank, (uint32_t *)&audience.edge->w, bh_bits_of(w));
        bh_put(rank, (uint32_t *)&audience.edge->u, bh_bits_of(u));
    });
}

static __attribute__((noinline)) void publish(const reduction_t *self, const kept_t *end,
                                              const reflector_t *reflector, uint32_t k)
{
    const uint32_t *down = self->down_ranks, *across = self->across_ranks;
    const uint32_t height = self->grid.down.places, width = self->grid.across.places;
    EACH_KEPT(kept, self, end)
    {
        const float v = kept->u, w = kept->w;
        const float u = kept->index == k - 1 ? reflector->u_of_pivot : kept->x * reflector->scale;
        kept->u = u;
        tell(kept->row, across, width, v, w, u);
        tell(kept->column, down, height, v, w, u);
    }
}

/* Unscales an element of d or e and sends it to its place. False if it overflows. */
static bool deliver(const reduction_t *self, const bh_operand_t *vector, uint32_t k, float scaled)
{
    const float value = scaled * self->scale.out;
    bh_put(k / vector->block_columns, (uint32_t *)bh_row(vector, 0) + k % vector->block_columns,
           bh_bits_of(value));
    return bh_is_finite(bh_magnitude(value));
}

/* The keepers' share of step k. False if a result overflows. */
BH_INLINE bool work_on_vectors(const reduction_t *self, active_t *active, uint32_t k)
{
    finish_reflection(self, active->kept_end);
    kept_t *last = BH_BYTES_ON(active->kept_end, -self->kept_bytes);
    if (active->kept_end != self->kept && last->index == k)
        active->kept_end = last;
    else
        last = NULL;
    const reflector_t reflector = next_reflector(self, active->kept_end, last, k);
    if (active->kept_end != self->kept)
        publish(self, active->kept_end, &reflector, k);
    return !last || (deliver(self, &self->arrays[D], k, last->diagonal) &&
                     deliver(self, &self->arrays[E], k, reflector.image));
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

    active_t active = {self.part.rows.count, self.part.columns.count,
                       kept_at(&self, self.keeping.count)};
    if (!active.rows || !active.columns)
        active.rows = active.columns = 0;
    bool in_range = true;
    for (uint32_t k = self.part.rows.length; k-- > 0;) {
        send_parts(self.rows, active.rows);
        send_parts(self.columns, active.columns);
        drop(self.rows, &active.rows, k);
        const bool holds_column = drop(self.columns, &active.columns, k);
        if (holds_column)
            send_column(&self, active.columns);
        bh_barrier();
        in_range &= work_on_vectors(&self, &active, k);
        bh_barrier();
        if (holds_column)
            store_reflector(&self, active.columns);
        reflect_triangle(bh_row(&self.arrays[V], 0), self.arrays[V].pitch, self.rows, self.columns,
                         (int32_t)active.columns);
    }
    return bh_any(!in_range) ? TOO_LARGE : 0;
}
