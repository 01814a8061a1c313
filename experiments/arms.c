/* A branch with three arms of 64 instructions each, REPEATS times over without a loop. With MARKED
 * it is a region. Each PE checks that it ran its own arm, whole and no other. */
#include <bh_streams.h>

#ifndef REPEATS
#define REPEATS 1
#endif

#define ARM(total, step)                                                                           \
    __asm__ volatile(".rept 64\n addi %0, %0, %1\n .endr" : "+r"(total) : "i"(step))

int main(void)
{
    unsigned kind = bh_rank() % 3, total = 0;
#pragma GCC unroll 64
    for (int i = 0; i < REPEATS; i++) {
        __asm__ volatile("" : "+r"(kind)); /* Or GCC could decide the branch once for all. */
#ifdef MARKED
        BH_REGION(kind);
#endif
        if (kind == 0)
            ARM(total, 1);
        else if (kind == 1)
            ARM(total, 2);
        else
            ARM(total, 3);
    }
    return total != REPEATS * 64 * (kind + 1);
}
