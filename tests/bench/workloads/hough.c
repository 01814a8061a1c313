/* Lists the edge pixels of a window, then adds each one's votes for the lines through it. Windows
 * have from none to hundreds of them, and nothing balances the PEs' work. */
#include "workload.h"

enum { ANGLES = 180, DIAGONAL = 46, FRACTION_BITS = 14 };

typedef struct {
    int16_t cosine[ANGLES], sine[ANGLES];
    uint8_t edge[PIXELS];
} input_t;

void work(const void *input, void *output)
{
    uint16_t list[PIXELS];
    const input_t *in = input;
    uint16_t(*votes)[ANGLES] = output;
    int count = 0;
    for (int pixel = 0; pixel < PIXELS; pixel++)
        if (in->edge[pixel])
            list[count++] = (uint16_t)pixel;

    for (int i = 0; i < count; i++) {
        const int x = list[i] % SIDE, y = list[i] / SIDE;
        for (int angle = 0; angle < ANGLES; angle++) {
            const int distance = x * in->cosine[angle] + y * in->sine[angle];
            votes[DIAGONAL + ((distance + (1 << (FRACTION_BITS - 1))) >> FRACTION_BITS)][angle]++;
        }
    }
}
