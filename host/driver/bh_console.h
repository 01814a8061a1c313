/* Puts what the cores of one task write together into whole lines. The firmware of all CPs counts
 * as one task, whose id is BH_FIRMWARE_ID. */
#pragma once
#include "host/driver/bh_driver.h"
#include "sim/observe/bh_software.h"

typedef struct {
    char *text;
    size_t length;
} bh_unfinished_line_t;

/* All zero is a console to which nothing was written. */
typedef struct {
    bh_unfinished_line_t *lines; /* By rank and stream. */
    uint32_t cores;
} bh_console_t;

/* Where lines go, and what they are labelled with. */
typedef struct {
    const bh_driver_options_t *options;
    const bh_descriptor_t *task;
    uint64_t cycle;
} bh_console_outlet_t;

BH_MUST_CHECK bh_status_t bh_console_write(bh_console_t *console, bh_console_outlet_t outlet,
                                           const bh_output_t *output, bh_error_t *err);

/* Gives out what is left, and frees the console's memory. */
void bh_console_close(bh_console_t *console, bh_console_outlet_t outlet);

/* "PE 5", "CP 0" or "firmware of CP 0". */
void bh_name_core(const bh_descriptor_t *task, uint32_t rank, char *name, size_t size);
