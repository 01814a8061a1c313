/* Takes the place of bh_ranks.c in a build without Open MPI. */
#include "host/sweep/bh_ranks.h"

static bh_status_t refuse(bh_error_t *err)
{
    return BH_FAIL(err, BH_ERR_INPUT,
                   "this banyan was built without Open MPI; install libopenmpi-dev and run cmake "
                   "again, or leave out mpirun");
}

bh_status_t bh_ranks_join(bh_ranks_t *ranks, bh_error_t *err)
{
    (void)ranks;
    return refuse(err);
}

bh_status_t bh_ranks_send(int rank, const json_t *message, bh_error_t *err)
{
    (void)rank, (void)message;
    return refuse(err);
}

bh_status_t bh_ranks_receive(json_t **out, int *sender, bh_error_t *err)
{
    (void)out, (void)sender;
    return refuse(err);
}

void bh_ranks_leave(void) {}
