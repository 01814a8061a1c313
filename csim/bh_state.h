/* The machine's state as a table of registers, made from bh_state.def. */
#pragma once
#include <stddef.h>

#include "base/bh_machine.h"

/* Instances count up from 0: tiles by node; stages by level, then row from the root, then place;
 * contexts by level, then slot. */
typedef enum {
    BH_BLOCK_TILE,
    BH_BLOCK_BUS_STAGE,
    BH_BLOCK_CROSSBAR,
    BH_BLOCK_CONTEXT,
    BH_BLOCK_LEVEL_CONTROL,
    BH_BLOCK_UPPER_CONTROL,
} bh_block_kind_t;

typedef struct {
    const char *name; /* NULL ends a list. */
    uint32_t bits;
} bh_field_t;

typedef struct {
    bh_block_kind_t block;
    const char *name;
    const bh_field_t *fields; /* Least significant first; NULL for a plain number. */
    uint32_t element_bytes, elements;
} bh_register_t;

extern const bh_register_t bh_registers[];
extern const uint32_t bh_register_count;

/* The register's place in the table, or bh_register_count. */
uint32_t bh_register_find(bh_block_kind_t block, const char *name);

uint32_t bh_block_instances(const bh_machine_t *machine, bh_block_kind_t block);

/* Such as "tile (level 2, address 3)". */
void bh_block_describe(const bh_machine_t *machine, bh_block_kind_t block, uint32_t instance,
                       char *text, size_t size);

/* Where an engine keeps one instance of a register. Elements are little-endian. */
typedef struct {
    uint8_t *first;
    size_t stride;
} bh_view_t;

typedef struct bh_twin bh_twin_t;
bh_view_t bh_twin_view(bh_twin_t *twin, uint32_t register_index, uint32_t instance);
