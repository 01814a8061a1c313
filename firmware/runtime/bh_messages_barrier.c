/* A barrier at which PEs go on serving: they report up a binary tree of ranks, and hear from above
 * when all have come. Only then may they stop at the hardware's barrier. */
#include "bh_message.h"

static uint32_t child_has_come[2], all_have_come;

void bh_messages_barrier(void)
{
    const unsigned rank = bh_rank(), first_child = 2 * rank + 1;
    for (unsigned i = 0; i < 2 && first_child + i < bh_size(); i++)
        bh_serve_while(&child_has_come[i], false);
    if (rank) {
        bh_put((rank - 1) / 2, &child_has_come[(rank - 1) % 2], true);
        bh_serve_while(&all_have_come, false);
    }
    for (unsigned i = 0; i < 2 && first_child + i < bh_size(); i++)
        bh_put(first_child + i, &all_have_come, true);
    child_has_come[0] = child_has_come[1] = all_have_come = false;
    bh_barrier();
}
