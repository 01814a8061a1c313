/* The packets that a packet log says were sent, for replay. */
#pragma once
#include "base/bh_machine.h"
#include "host/common/bh_arena.h"

typedef struct {
    uint64_t cycle; /* Counted from the log's first send. */
    uint32_t line;
    uint16_t source, destination;
} bh_send_t;

typedef struct {
    bh_send_t *sends; /* By source, then by cycle. Never empty. */
    size_t count;
    uint64_t cycles; /* From the first send to the last, both included. */
} bh_send_log_t;

/* With `takes_its_machine`, a log whose title names a machine replaces *machine by that one. Fails
 * if the log names a node that the machine lacks. The sends live in `arena`. */
BH_MUST_CHECK bh_status_t bh_send_log_read(bh_send_log_t *out, bh_arena_t *arena, const char *path,
                                           bh_machine_t *machine, bool takes_its_machine,
                                           bh_error_t *err);
