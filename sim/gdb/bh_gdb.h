/* A remote server for gdb, as an observer. Every core is a thread. The machine stands still between
 * two cycles while gdb looks, and breakpoints are compared, not planted, so no cycle changes. */
#pragma once
#include "sim/observe/bh_observer.h"

typedef struct {
    uint16_t port;        /* On 127.0.0.1; 0 takes any free one. */
    uint64_t from;        /* The cycle before which the machine first stops. */
    bh_binary_t *program; /* gdb's executable. If NULL, that is the firmware. Borrowed. */
    bool read_only;
    /* May be NULL. Asked during every wait for gdb; returning true ends the session. */
    bool (*is_cancelled)(void);
} bh_gdb_options_t;

/* Listens on *port from now on. The caller owns *out. */
BH_MUST_CHECK bh_status_t bh_gdb_create(bh_observer_t **out, const bh_gdb_options_t *options,
                                        uint16_t *port, bh_error_t *err);
