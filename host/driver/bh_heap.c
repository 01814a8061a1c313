#include "host/driver/bh_heap.h"

#include <stdlib.h>
#include <string.h>

#include "bh_spec.h"

enum { ALIGNMENT = 16 };

bh_status_t bh_heap_allocate(bh_heap_t *heap, size_t bytes, uint32_t *address, bh_error_t *err)
{
    /* Even an empty block has an address of its own. */
    const size_t rounded = bytes ? (bytes - 1) / ALIGNMENT * ALIGNMENT + ALIGNMENT : ALIGNMENT;
    uint32_t offset = 0;
    size_t place = 0;
    for (; place < heap->count && heap->blocks[place].offset - offset < rounded; place++)
        offset = heap->blocks[place].offset + heap->blocks[place].bytes;
    if (bytes > BH_SYSTEM_BYTES || rounded > BH_SYSTEM_BYTES - offset)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "the machine's %u MiB of system memory have no room for %zu more bytes; use "
                       "smaller arrays",
                       BH_SYSTEM_BYTES >> 20, bytes);

    if (heap->count == heap->capacity) {
        const size_t capacity = 2 * heap->capacity + 16;
        bh_heap_block_t *blocks = realloc(heap->blocks, capacity * sizeof *blocks);
        if (!blocks)
            return BH_OUT_OF_MEMORY(err);
        heap->blocks = blocks;
        heap->capacity = capacity;
    }
    bh_heap_block_t *block = &heap->blocks[place];
    memmove(block + 1, block, (heap->count++ - place) * sizeof *block);
    *block = (bh_heap_block_t){offset, (uint32_t)rounded};
    *address = BH_SYSTEM_BASE + offset;
    return BH_OK;
}

void bh_heap_free(bh_heap_t *heap, uint32_t address)
{
    for (size_t place = heap->count; place-- > 0;) {
        bh_heap_block_t *block = &heap->blocks[place];
        if (BH_SYSTEM_BASE + block->offset == address) {
            memmove(block, block + 1, (--heap->count - place) * sizeof *block);
            return;
        }
    }
}

void bh_heap_release(bh_heap_t *heap)
{
    free(heap->blocks);
    *heap = (bh_heap_t){0};
}
