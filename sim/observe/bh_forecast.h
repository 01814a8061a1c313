/* A copy of one core that runs ahead of the machine, on the twin's own core, and changes nothing in
 * it. It shows what the core will do as long as nothing from outside reaches it. */
#pragma once
#include "csim/core/bh_isa.h"
#include "sim/observe/bh_cores.h"

enum { BH_FORECAST_WORDS = 128 };

typedef struct {
    const bh_cores_t *cores;
    uint32_t core;
    uint32_t registers[BH_REGISTERS], pc;
    uint8_t fcsr, depth;
    struct {
        uint32_t address, value;
    } stored[BH_FORECAST_WORDS];
    uint32_t stored_count;
} bh_forecast_t;

/* Of a running core. `cores` is borrowed. */
void bh_forecast_start(bh_forecast_t *out, const bh_cores_t *cores, uint32_t core);

/* Executes the instruction at pc; a put or add goes nowhere, and a barrier does not wait. False,
 * with nothing changed, if it traps, needs more than the core, or stores one word too many. */
bool bh_forecast_step(bh_forecast_t *forecast, const bh_instruction_t *instruction);

/* The word that holds `address` as the copy sees it, or NULL. */
uint32_t *bh_forecast_word(bh_forecast_t *forecast, uint32_t address);
