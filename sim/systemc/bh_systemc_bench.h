/* What --engine systemc loads: a SystemC test bench that holds bh::Machine, a clock and an
 * initiator. Its functions are the engine's, done through the socket and the interrupt line.
 * SystemC elaborates once, so there is one bench in a process, and it lasts. It uses no symbol of
 * the program. */
#pragma once
#include "sim/bh_engine.h"

typedef struct {
    /* Puts `rtl` into the module. It is borrowed. */
    void (*elaborate)(bh_engine_t *rtl);
    bh_status_t (*advance)(uint64_t until, uint32_t wake, uint32_t *signals, bh_error_t *err);
    /* One transaction, which takes a cycle if it is for the mailbox. */
    bh_status_t (*transport)(uint32_t address, bool writes, void *data, size_t bytes,
                             bh_error_t *err);
} bh_systemc_bench_t;

extern const bh_systemc_bench_t bh_systemc_bench;
