/* Turns an array's layout into the DMA transfers that scatter or gather it. */
#pragma once
#include "host/monitor/bh_fit.h"

/* What DMA has to do; its time follows from this. */
typedef struct {
    double transfers, words;
} bh_traffic_t;

/* An array in system memory, seen as the matrix of its layout. */
typedef struct {
    uint32_t address;            /* Of `first_row`, unless `rows` is set. */
    uint32_t first_row, end_row; /* Only these are moved. */
    const bh_span_t *rows;       /* Where each row lies, if they lie apart. */
} bh_system_array_t;

typedef struct {
    bh_transfer_t *items;
    size_t count;
} bh_transfers_t;

/* Appends the transfers that load the array, or unload it. Each span's store needs its address. */
BH_MUST_CHECK bh_status_t bh_transfers_add(bh_transfers_t *list, bh_arena_t *arena,
                                           bh_box_shape_t shape, const bh_operand_t *operand,
                                           const bh_system_array_t *array, bool unload,
                                           bh_error_t *err);

/* The same for a serial task, in either direction. The entry is a bh_cp_transfer_t. */
BH_MUST_CHECK bh_status_t bh_transfers_add_serial(bh_transfers_t *list, bh_arena_t *arena,
                                                  const bh_operand_t *operand,
                                                  const bh_system_array_t *array, bh_error_t *err);

/* The traffic of that list for all rows, without making it. */
bh_traffic_t bh_traffic_of(const bh_operand_t *operand);
