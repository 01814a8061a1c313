/* Fourier-Transform of long vectors, each spread over the whole partition.
 *
 * P PEs hold a block of L values each. Transforms of length P across the PEs, twiddles, and a
 * transform of length L within each PE make one of length P x L, and leave a PE with every Pth
 * frequency. The transforms across the PEs run along one axis of the network after another: the
 * cube has log P axes of two PEs, and the mesh has its columns and its rows. */
#include <stddef.h>

#include "fourier.h"

#define CHUNK 64 /* Values that travel between two barriers. */

typedef struct {
    bh_fft_t plan;
    bh_complex_t *signal;   /* This PE's block of the vector. */
    bh_complex_t *spectrum; /* Frequencies `frequency`, `frequency` + P, and so on. */
    bh_complex_t *filter;   /* Likewise, of Bluestein's filter; NULL if that is not needed. */
    bh_complex_t *inbox, *next_inbox; /* Used in turn, so that one barrier a step is enough. */
    uint32_t column_bits;             /* Of the mesh. */
    uint32_t frequency, frequencies;  /* Of the transform across the axes so far. */
} transformer_t;

/* The PEs along one axis, as a ring. */
typedef struct {
    uint32_t length, position;
    unsigned next;
} axis_t;

BH_INLINE uint32_t my_block_number(uint32_t column_bits)
{
    const bh_place_t here = bh_mesh_place(bh_shape(), column_bits, bh_rank());
    return BH_THIS_NETWORK == BH_ON_cube ? bh_rank() : here.row << column_bits | here.column;
}

BH_INLINE unsigned block_holder(uint32_t column_bits, uint32_t block)
{
    const bh_place_t place = {block >> column_bits, block & ((1U << column_bits) - 1)};
    return BH_THIS_NETWORK == BH_ON_cube ? block : bh_mesh_rank(bh_shape(), column_bits, place);
}

/* Every PE's values go round the axis, and each PE keeps their sum, weighted for its frequency. */
static void circulate(transformer_t *self, axis_t axis, bh_complex_t *sums, uint32_t count)
{
    const bh_circle_t circle = bh_circle(self->frequencies);
    const bh_complex_t *values = sums;
    for (uint32_t step = 0, origin = axis.position;; step++) {
        const bh_complex_t weight = bh_root(circle, (int32_t)(origin * self->frequency));
        const bool last = step + 1 == axis.length;
        if (!last)
            bh_put_words(axis.next, self->next_inbox, values, 2 * count);
        if (step == 0)
            BH_EACH(i, count, sums[i] = bh_complex_multiply(sums[i], weight));
        else
            BH_EACH(i, count,
                    sums[i] = bh_complex_add(sums[i], bh_complex_multiply(values[i], weight)));
        if (last)
            return;
        bh_barrier();
        bh_complex_t *filled = self->next_inbox;
        self->next_inbox = self->inbox;
        values = self->inbox = filled;
        origin = bh_select(origin, origin, axis.length) - 1;
    }
}

static void transform_along(transformer_t *self, axis_t axis)
{
    self->frequency += self->frequencies * axis.position;
    self->frequencies *= axis.length;
    for (uint32_t first = 0; first < self->plan.length; first += CHUNK)
        circulate(self, axis, self->signal + first, bh_min(CHUNK, self->plan.length - first));
}

/* Turns the signal into `spectrum`, and spoils it. */
static void transform(transformer_t *self, bh_complex_t *spectrum)
{
    self->frequency = 0;
    self->frequencies = 1;
    if (BH_THIS_NETWORK == BH_ON_cube) {
        for (unsigned bit = bh_size() >> 1; bit; bit >>= 1)
            transform_along(self, (axis_t){2, (bh_rank() & bit) != 0, bh_rank() ^ bit});
    } else {
        const uint32_t bits = self->column_bits;
        const bh_place_t here = bh_mesh_place(bh_shape(), bits, bh_rank());
        transform_along(self,
                        (axis_t){bh_size() >> bits, here.row, bh_torus_neighbour(bits, 1, 0)});
        transform_along(self, (axis_t){1U << bits, here.column, bh_torus_neighbour(bits, 0, 1)});
    }
    const uint32_t length = self->plan.length, frequency = self->frequency;
    const bh_circle_t circle = bh_circle(bh_size() * length);
    bh_complex_t *signal = self->signal;
    for (uint32_t j = 0; j < length; j++)
        signal[j] = bh_complex_multiply(signal[j], bh_root(circle, (int32_t)(j * frequency)));
    bh_fft_run(&self->plan, spectrum, signal);
}

/* Which elements of a vector a PE holds. */
typedef struct {
    uint32_t first, step, count;
} share_t;

/* Sends `spectrum` to the PEs whose blocks it falls in: those of a row of `array`, or without an
 * array those of the signal. PEs start at different places, lest all store into one PE at once. */
BH_INLINE void deal(const transformer_t *self, share_t share, const bh_operand_t *array,
                    uint32_t row)
{
    const uint32_t block_length = array ? array->block_columns : self->plan.length;
    const uint32_t column_bits = self->column_bits;
    bh_complex_t *block = array ? bh_row(array, row) : self->signal;
    const bh_complex_t *values = self->spectrum;
    uint32_t i = bh_rank() * share.count / bh_size();
    for (uint32_t left = share.count; left; left--, i = bh_select(i + 1 < share.count, i + 1, 0)) {
        const uint32_t index = share.first + i * share.step, number = index / block_length;
        const unsigned rank =
            array ? bh_ring_rank(bh_shape(), number) : block_holder(column_bits, number);
        uint32_t *words = (uint32_t *)&block[index - number * block_length];
        bh_put(rank, words, bh_bits_of(values[i].real));
        bh_put(rank, words + 1, bh_bits_of(values[i].imaginary));
    }
}

static void deal_into_signal(const transformer_t *self, share_t share)
{
    bh_barrier();
    deal(self, share, NULL, 0);
    bh_barrier();
}

static void multiply_by_chirp(bh_complex_t *values, share_t share, uint32_t length, float sign)
{
    const bh_circle_t circle = bh_circle(2 * length);
    for (uint32_t i = 0; i < share.count; i++) {
        const bh_complex_t value = {values[i].real, sign * values[i].imaginary};
        values[i] = bh_complex_multiply(value, chirp(circle, share.first + i * share.step));
    }
}

static void prepare_filter(transformer_t *self, uint32_t length)
{
    const uint32_t count = self->plan.length, first = my_block_number(self->column_bits) * count;
    const bh_circle_t circle = bh_circle(2 * length);
    for (uint32_t j = 0; j < count; j++)
        self->signal[j] = filter_tap(circle, bh_size() * count, first + j);
    transform(self, self->filter);
}

static void transform_row(transformer_t *self, const bh_operand_t *input,
                          const bh_operand_t *output, uint32_t row)
{
    const uint32_t length = input->columns, count = self->plan.length;
    const bh_block_t block = bh_my_block(input);
    const share_t given = {block.first_column, 1, block.columns};
    const bh_input_t *from = bh_row(input, row);
    bh_complex_t *spectrum = self->spectrum;
    const bool convolves = self->filter;
    BH_EACH(j, given.count, spectrum[j] = as_complex(from[j]));
    if (convolves) {
        multiply_by_chirp(spectrum, given, length, 1);
        bh_clear_words(self->signal, 2 * count);
    }
    deal_into_signal(self, given);
    transform(self, spectrum);

    share_t made = {self->frequency, bh_size(), count};
    if (convolves) {
        apply_filter(spectrum, spectrum, self->filter, count);
        deal_into_signal(self, made);
        transform(self, spectrum);
        made.count = (length + bh_size() - 1 - made.first) / bh_size(); /* Drops the padding. */
        multiply_by_chirp(spectrum, made, length, -1);
    }
    deal(self, made, output, row);
}

/* The least power of two that gives Bluestein's convolution room on all the PEs together. */
static uint32_t padded_block_length(uint32_t length)
{
    uint32_t count = 1;
    while (count * bh_size() < 2 * length - 1)
        count *= 2;
    return count;
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *input = &arguments->operands[X];
    const uint32_t length = input->columns;
    const bool direct = length % bh_size() == 0 && bh_fft_is_smooth(length / bh_size());
    const uint32_t count = direct ? length / bh_size() : padded_block_length(length);

    transformer_t self = {.column_bits = bh_square_mesh(bh_shape())};
    self.inbox = bh_fft_plan(&self.plan, count, (void *)arguments->scratch);
    self.next_inbox = self.inbox + CHUNK;
    self.signal = self.next_inbox + CHUNK;
    self.spectrum = self.signal + count;
    if (!direct) {
        self.filter = self.spectrum + count;
        prepare_filter(&self, length);
    }
    for (uint32_t row = 0; row < input->rows; row++)
        transform_row(&self, input, &arguments->operands[Y], row);
    return 0;
}
