/* The processes that mpirun has started, and JSON messages between them. Open MPI is loaded only
 * then, and a banyan that was built without it can still sweep on one host. A fault in MPI itself
 * ends all ranks. */
#pragma once
#include <jansson.h>
#include <sched.h>
#include <stdbool.h>

#include "base/bh_status.h"

typedef struct {
    int rank, count;
    int on_this_host; /* How many of them. */
    cpu_set_t cores;  /* That any of those may use. */
} bh_ranks_t;

/* Call only under mpirun. ranks->cores starts as those of this process. */
BH_MUST_CHECK bh_status_t bh_ranks_join(bh_ranks_t *ranks, bh_error_t *err);

/* A long message waits until it is received, so two ranks must not send such to each other. */
BH_MUST_CHECK bh_status_t bh_ranks_send(int rank, const json_t *message, bh_error_t *err);

/* *out is a new value, or NULL if no message has come. Never waits for one. */
BH_MUST_CHECK bh_status_t bh_ranks_receive(json_t **out, int *sender, bh_error_t *err);

/* Waits for all ranks to leave. If one ends without this, mpirun ends the others. */
void bh_ranks_leave(void);
