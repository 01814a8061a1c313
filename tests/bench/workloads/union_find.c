/* Labels each pixel of a thresholded window with the first pixel of its 4-connected region, and the
 * background with -1. */
#include "workload.h"

static int32_t find(int32_t *parent, int32_t pixel)
{
    while (parent[pixel] != pixel) {
        parent[pixel] = parent[parent[pixel]];
        pixel = parent[pixel];
    }
    return pixel;
}

static void unite(int32_t *parent, int32_t one, int32_t other)
{
    const int32_t a = find(parent, one), b = find(parent, other);
    if (a < b)
        parent[b] = a;
    else
        parent[a] = b;
}

void work(const void *input, void *output)
{
    const uint8_t *bright = input;
    int32_t *parent = output;
    for (int32_t pixel = 0; pixel < PIXELS; pixel++) {
        parent[pixel] = bright[pixel] ? pixel : -1;
        if (!bright[pixel])
            continue;
        if (pixel % SIDE && bright[pixel - 1])
            unite(parent, pixel, pixel - 1);
        if (pixel >= SIDE && bright[pixel - SIDE])
            unite(parent, pixel, pixel - SIDE);
    }
    for (int32_t pixel = 0; pixel < PIXELS; pixel++)
        if (bright[pixel])
            parent[pixel] = find(parent, pixel);
}
