/* Each PE greets the next one, by storing into its memory.
 *   banyan cc examples/ring.c -o ring.elf
 *   banyan exec ring.elf --machine 1,2,2 */
#include <bh_kernel.h>
#include <stdio.h>

static uint32_t sender;

int main(void)
{
    bh_put((bh_rank() + 1) % bh_size(), &sender, bh_rank());
    bh_barrier();
    printf("PE %u of %u heard from PE %u\n", bh_rank(), bh_size(), (unsigned)sender);
    return 0;
}
