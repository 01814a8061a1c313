/* Does the statement STEP, REPEATS times over without a loop. WORDS pads the image that is loaded.
 */
#include <bh_associative.h>
#include <bh_streams.h>

#ifndef STEP
#define STEP bh_barrier()
#define REPEATS 1
#define WORDS 1
#endif

static volatile uint32_t padding[WORDS] = {1};
static uint32_t inbox;

#define ADD(x) __asm__ volatile("addi %0, %0, 1" : "+r"(x))
#define DIVIDE(x) __asm__ volatile("divu %0, %0, %0" : "+r"(x))
#define SEND(to, x) (bh_put(to, &inbox, x), bh_barrier())

int main(void)
{
    uint32_t x = bh_rank() + padding[0];
    unsigned next = bh_ring_neighbour(1), opposite = bh_size() - 1 - bh_rank(), arm = bh_rank() % 3;
    __asm__ volatile("" : "+r"(next), "+r"(opposite), "+r"(arm));
#pragma GCC unroll 64
    for (int i = 0; i < REPEATS; i++) {
        STEP;
    }
    __asm__ volatile("" : : "r"(x));
    return 0;
}
