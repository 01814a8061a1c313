/* Hands out system memory, first fit. */
#pragma once
#include <stddef.h>
#include <stdint.h>

#include "base/bh_status.h"

typedef struct {
    uint32_t offset, bytes;
} bh_heap_block_t;

/* All zero is an empty heap. */
typedef struct {
    bh_heap_block_t *blocks; /* In use, by rising offset. */
    size_t count, capacity;
} bh_heap_t;

BH_MUST_CHECK bh_status_t bh_heap_allocate(bh_heap_t *heap, size_t bytes, uint32_t *address,
                                           bh_error_t *err);

/* Ignores an address that it did not hand out. */
void bh_heap_free(bh_heap_t *heap, uint32_t address);

void bh_heap_release(bh_heap_t *heap);
