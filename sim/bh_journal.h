/* What was done to a machine from outside, so that it can be done again to a fresh one. */
#pragma once
#include "sim/bh_engine.h"

/* A fault: bits to flip in the first bytes of one element of a register. */
typedef struct {
    uint32_t register_index, instance, element;
    uint8_t bits;
} bh_fault_t;

typedef struct {
    enum { BH_DEED_BUS, BH_DEED_WRITE, BH_DEED_OFFERS, BH_DEED_FAULT } kind;
    uint64_t cycle;
    bh_request_t request;
    uint32_t address;
    size_t bytes;
    void *data;
    bh_fault_t fault;
} bh_deed_t;

typedef struct {
    bh_deed_t *deeds;
    size_t count, capacity;
    bool incomplete; /* The host ran out of memory, so there can be no replay. */
} bh_journal_t;

/* Copies what `data` points to: a write's bytes, or the offers at the test ports. */
void bh_journal_add(bh_journal_t *journal, bh_deed_t deed);
void bh_journal_release(bh_journal_t *journal);

void bh_fault_apply(bh_engine_t *engine, bh_fault_t fault);

/* Takes `engine` to `cycle`, doing the deeds from *next on, and settles it. Faults are left out
 * unless `with_faults`. */
BH_MUST_CHECK bh_status_t bh_journal_replay(const bh_journal_t *journal, size_t *next,
                                            bh_engine_t *engine, uint64_t cycle, bool with_faults,
                                            bh_error_t *err);
