/* Write-once variables. A variable remembers only its latest reader, which remembers the one before
 * and passes the value on to it, so any number can wait. */
#include "bh_post.h"

enum { UNWRITTEN, WRITTEN, FIRST_READER }; /* A state from FIRST_READER on names a reader. */

static uint32_t awaited_value, is_awake;

static void wake(uint32_t state, uint32_t value)
{
    if (state < FIRST_READER)
        return;
    bh_put(state - FIRST_READER, &awaited_value, value);
    bh_put(state - FIRST_READER, &is_awake, true);
}

static uint32_t write_here(uint32_t address, uint32_t value)
{
    bh_once_t *variable = (bh_once_t *)address;
    if (variable->state == WRITTEN)
        return false;
    wake(variable->state, value);
    *variable = (bh_once_t){value, WRITTEN};
    return true;
}

bool bh_once_write(unsigned rank, bh_once_t *variable, uint32_t value)
{
    return rank == bh_rank() ? write_here((uint32_t)variable, value)
                             : bh_call(rank, write_here, (uint32_t)variable, value);
}

/* Gives the state that the reader found. */
static uint32_t join_readers(uint32_t address, uint32_t reader)
{
    bh_once_t *variable = (bh_once_t *)address;
    const uint32_t found = variable->state;
    if (found == WRITTEN)
        wake(FIRST_READER + reader, variable->value);
    else
        variable->state = FIRST_READER + reader;
    return found;
}

uint32_t bh_once_read(unsigned rank, bh_once_t *variable)
{
    if (rank == bh_rank() && variable->state == WRITTEN)
        return variable->value;
    is_awake = false;
    const uint32_t found = bh_call(rank, join_readers, (uint32_t)variable, bh_rank());
    if (found != WRITTEN)
        bh_serve_while(&is_awake, false);
    wake(found, awaited_value);
    return awaited_value;
}
