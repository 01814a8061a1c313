/* The discrete Fourier transform within one PE, by mixed-radix decimation in time. It takes the
 * lengths that are smooth: those with no prime factor above 7. No branch depends on the data. */
#pragma once
#include "bh_complex.h"

typedef struct {
    uint32_t length;
    uint32_t passes;
    uint8_t radices[12];
    bh_complex_t *roots; /* The powers of the length's root of unity. */
    uint16_t *starts;    /* Where each butterfly of the first pass leaves its results. */
} bh_fft_t;

bool bh_fft_is_smooth(uint32_t length);

/* Prepares for a smooth length. The tables take at most 10 x length + 64 bytes of `memory`;
 * returns their end. */
void *bh_fft_plan(bh_fft_t *plan, uint32_t length, void *memory);

/* The two vectors must not overlap. */
void bh_fft_run(const bh_fft_t *plan, bh_complex_t *to, const bh_complex_t *from);
