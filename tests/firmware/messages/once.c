/* Readers come before the writer, after it, and in a chain; and of many writers one wins. */
#include <bh_message.h>

static bh_once_t late, contested, link;
static uint32_t winners;

int main(void)
{
    const unsigned rank = bh_rank(), last = bh_size() - 1;
    bh_messages_open();
    if (rank == last) {
        for (uint32_t pause = 0; pause < 50 * bh_size(); pause++)
            bh_serve();
        bh_once_write(0, &late, 1234);
    }
    bool right = bh_once_read(0, &late) == 1234;

    const bool won = bh_once_write(last, &contested, rank);
    bh_add(0, &winners, won);
    right &= won == (bh_once_read(last, &contested) == rank);

    const uint32_t sum = rank + (rank < last ? bh_once_read(rank + 1, &link) : 0);
    right &= bh_once_write(rank, &link, sum) && !bh_once_write(rank, &link, 0);
    right &= bh_once_read(0, &link) == last * (last + 1) / 2;
    bh_messages_barrier();
    return !right || winners != (rank == 0);
}
