/* Fourier-Transform of many vectors: each PE has whole ones, so none communicates. */
#include "fourier.h"

typedef struct {
    uint32_t length;
    bh_fft_t plan; /* For a padded length, unless `length` is smooth. */
    bh_complex_t *signal;
    bh_complex_t *spectrum, *filter, *chirps; /* Only with padding. */
} transformer_t;

static void prepare_chirps(transformer_t *self)
{
    const uint32_t padded = self->plan.length;
    const bh_circle_t circle = bh_circle(2 * self->length);
    self->spectrum = self->signal + padded;
    self->filter = self->spectrum + padded;
    self->chirps = self->filter + padded;
    for (uint32_t j = 0; j < self->length; j++)
        self->chirps[j] = chirp(circle, j);
    for (uint32_t j = 0; j < padded; j++)
        self->signal[j] = filter_tap(circle, padded, j);
    bh_fft_run(&self->plan, self->filter, self->signal);
}

static void transform_with_chirps(const transformer_t self, bh_complex_t *to,
                                  const bh_input_t *from)
{
    BH_EACH(j, self.length,
            self.signal[j] = bh_complex_multiply(as_complex(from[j]), self.chirps[j]));
    bh_clear_words(self.signal + self.length, 2 * (self.plan.length - self.length));
    bh_fft_run(&self.plan, self.spectrum, self.signal);
    apply_filter(self.signal, self.spectrum, self.filter, self.plan.length);
    bh_fft_run(&self.plan, self.spectrum, self.signal);
    BH_EACH(k, self.length,
            to[k] = bh_complex_multiply(bh_conjugate(self.spectrum[k]), self.chirps[k]));
}

static void transform_directly(const transformer_t *self, bh_complex_t *to, const bh_input_t *from)
{
#if BH_TYPE_IS(complex64)
    bh_fft_run(&self->plan, to, from);
#else
    bh_complex_t *signal = self->signal;
    BH_EACH(j, self->length, signal[j] = as_complex(from[j]));
    bh_fft_run(&self->plan, to, signal);
#endif
}

int bh_kernel(const bh_arguments_t *arguments)
{
    const bh_operand_t *input = &arguments->operands[X], *output = &arguments->operands[Y];
    const bool smooth = arguments->values[SMOOTH].integer;
    transformer_t self = {.length = (uint32_t)arguments->values[LENGTH].integer};
    self.signal = bh_fft_plan(&self.plan, (uint32_t)arguments->values[PADDED_LENGTH].integer,
                              (void *)arguments->scratch);
    if (!smooth)
        prepare_chirps(&self);

    /* With more than two axes, a row of the layout holds several vectors. */
    const uint32_t rows = bh_my_block(input).rows, row_length = input->columns * input->depth;
    for (uint32_t row = 0; row < rows; row++) {
        const bh_input_t *from = bh_row(input, row);
        bh_complex_t *to = bh_row(output, row);
        for (uint32_t first = 0; first < row_length; first += self.length) {
            if (smooth)
                transform_directly(&self, to + first, from + first);
            else
                transform_with_chirps(self, to + first, from + first);
        }
    }
    return 0;
}
