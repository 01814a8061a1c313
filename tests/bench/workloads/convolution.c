/* A 3x3 convolution of a window with its halo. Compiled once for each PIXEL and SUM type. */
#include "workload.h"

typedef struct {
    int32_t rows; /* At most SIDE. */
    SUM weights[3][3];
    PIXEL pixels[SIDE + 2][SIDE + 2];
} input_t;

static void convolve(const input_t *restrict in, SUM out[restrict SIDE][SIDE])
{
    for (int y = 0; y < in->rows; y++) {
        for (int x = 0; x < SIDE; x++) {
            SUM sum = 0;
#pragma GCC unroll 3
            for (int down = 0; down < 3; down++)
#pragma GCC unroll 3
                for (int right = 0; right < 3; right++)
                    sum += in->weights[2 - down][2 - right] * in->pixels[y + down][x + right];
            out[y][x] = sum;
        }
    }
}

void work(const void *input, void *output)
{
    convolve(input, output);
}
