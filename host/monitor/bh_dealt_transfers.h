/* The rectangles in which DMA moves a PE's part of a distributed matrix. */
#pragma once
#include "host/monitor/bh_transfers.h"

/* As bh_transfers_add. The array's rows lie side by side. */
BH_MUST_CHECK bh_status_t bh_dealt_transfers_add(bh_transfers_t *list, bh_arena_t *arena,
                                                 const bh_operand_t *matrix,
                                                 const bh_system_array_t *array, bool unload,
                                                 bh_error_t *err);

/* Counts every place of a band that holds anything as the band's first, so it may be a little high.
 */
bh_traffic_t bh_dealt_traffic(const bh_operand_t *matrix);
