/* The one interface to a simulated machine. Nothing above it knows which engine runs. */
#pragma once
#include "base/bh_system_memory.h"
#include "base/bh_test_ports.h"
#include "csim/bh_state.h"
#include "sim/bh_engine_options.h"

typedef struct bh_engine bh_engine_t;

/* What the monitor can see of the machine without a bus access. */
enum {
    BH_SIGNAL_MESSAGE = 1, /* The mailbox holds a message for the monitor. */
    BH_SIGNAL_ROOM = 2,    /* The mailbox has room for one from the monitor. */
    BH_SIGNAL_TRAP = 4,    /* A CP's firmware has trapped. */
    BH_SIGNAL_IDLE = 8,    /* Nothing will happen until the monitor acts. Only when asked for. */
};

typedef struct {
    void (*destroy)(bh_engine_t *engine);
    /* Runs until the cycle is `until`, or one of the signals in `wake` is raised. */
    bh_status_t (*advance)(bh_engine_t *engine, uint64_t until, uint32_t wake, uint32_t *signals,
                           bh_error_t *err);
    /* One access on the monitor's bus, which takes one cycle. */
    bh_status_t (*bus)(bh_engine_t *engine, bh_request_t request, uint32_t *data, bh_error_t *err);
    /* System memory, between cycles. The bytes must lie inside it. */
    void (*write_memory)(bh_engine_t *engine, uint32_t address, const void *data, size_t bytes);
    void (*read_memory)(bh_engine_t *engine, uint32_t address, void *data, size_t bytes);
    /* PE instructions retired so far under one context. Exact while it has no command, and after
     * `settle`. */
    uint64_t (*retired)(bh_engine_t *engine, uint32_t cp, uint32_t slot);
    /* Makes `view`, `system_memory` and `tuned_instructions` true until the machine next runs.
     * A context's command is true without it, since no leap of the twin ends one. */
    bh_status_t (*settle)(bh_engine_t *engine, bh_error_t *err);
    bh_view_t (*view)(bh_engine_t *engine, uint32_t register_index, uint32_t instance);
    /* Call after writing through `view`, so that the logic behind the registers follows them. */
    void (*reevaluate)(bh_engine_t *engine);
    /* Reads the test ports, and drives them in the next cycle; the offers must last until then. */
    bh_status_t (*exchange)(bh_engine_t *engine, bh_test_ports_t *ports, bh_error_t *err);
} bh_engine_ops_t;

struct bh_engine {
    const bh_engine_ops_t *ops;
    bh_machine_t machine;
    uint64_t cycle;
    const bh_system_memory_t *system_memory;
    uint64_t tuned_instructions;
    /* Once a caller sets this, for good, `view` is true after every later `advance` and `bus`
     * without `settle`. The twin then keeps to its plain path. */
    bool watched;
};

/* What every CP's firmware memory holds at reset. */
typedef struct {
    const uint8_t *image;
    size_t bytes;
} bh_firmware_t;

/* A machine just after reset. The caller owns *out. */
BH_MUST_CHECK bh_status_t bh_engine_create(bh_engine_t **out, const bh_engine_options_t *options,
                                           bh_firmware_t firmware, bh_error_t *err);

/* NULL is allowed. */
void bh_engine_destroy(bh_engine_t *engine);

/* The rest is for bh_engine_create and the engines themselves. */
void bh_engine_load_firmware(bh_engine_t *engine, bh_firmware_t firmware);
bh_status_t bh_csim_engine_create(bh_engine_t **out, const bh_engine_options_t *options,
                                  bh_firmware_t firmware, bh_error_t *err);
bh_status_t bh_rtl_engine_create(bh_engine_t **out, const bh_engine_options_t *options,
                                 bh_firmware_t firmware, bh_error_t *err);
bh_status_t bh_lockstep_engine_create(bh_engine_t **out, const bh_engine_options_t *options,
                                      bh_firmware_t firmware, bh_error_t *err);
bh_status_t bh_fast_forward_engine_create(bh_engine_t **out, const bh_engine_options_t *options,
                                          bh_firmware_t firmware, bh_error_t *err);
bh_status_t bh_systemc_engine_create(bh_engine_t **out, const bh_engine_options_t *options,
                                     bh_firmware_t firmware, bh_error_t *err);
/* Fails if the RTL lacks a register of bh_state.def or, with `both_ways`, has one more. */
bh_status_t bh_rtl_check_registers(bool both_ways, bh_error_t *err);
