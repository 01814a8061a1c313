/* Every PE adds to one counter, which crowds the links around PE 0.
 *   banyan cc examples/tally.c -o tally.elf
 *   banyan exec tally.elf --machine 1,5,2 */
#include <bh_kernel.h>

enum { ROUNDS = 20 };

static uint32_t tally;

int main(void)
{
    for (int round = 0; round < ROUNDS; round++)
        bh_add(0, &tally, 1);
    bh_barrier();
    return bh_rank() == 0 && tally != ROUNDS * bh_size();
}
