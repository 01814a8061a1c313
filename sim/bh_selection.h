/* Some of a machine's blocks, as users name them:
 *
 *     tile  tile:LEVELS  tile:LEVELS.NODES     bus  bus:LEVELS     cp  cp:LEVELS  cp:upper
 *     crossbar  all
 *
 * LEVELS and NODES are a number or a range, such as 0-3. Commas join several. */
#pragma once
#include "csim/bh_state.h"

/* Start zeroed, which is no block. */
typedef struct {
    uint8_t tiles[BH_MAX_PES / 8];
    uint32_t buses, level_cps; /* A bit for each level. */
    bool upper_cp, crossbar;
} bh_selection_t;

/* Adds the blocks that `text` names. */
BH_MUST_CHECK bh_status_t bh_selection_add(bh_selection_t *selection, const bh_machine_t *machine,
                                           const char *text, bh_error_t *err);

bool bh_selection_has(const bh_selection_t *selection, const bh_machine_t *machine,
                      bh_block_kind_t block, uint32_t instance);

/* The shortest text that selects one block, such as "tile:2.3". */
void bh_selection_spell(const bh_machine_t *machine, bh_block_kind_t block, uint32_t instance,
                        char *text, size_t size);
