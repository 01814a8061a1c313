#include "host/cli/bh_heap_tuning.h"

#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

#include "base/bh_pages.h"

void bh_tune_heap(void)
{
    enum { HUGE_BYTES = 2 * BH_HUGE_PAGE, BLOCK_BYTES = HUGE_BYTES + BH_HUGE_PAGE };
    mallopt(M_MMAP_THRESHOLD, BLOCK_BYTES + BH_HUGE_PAGE);
    mallopt(M_TRIM_THRESHOLD, 2 * BLOCK_BYTES);
    /* Grows the heap by one block, and gives back all of it but what lies before a huge page. */
    static char *block;
    block = malloc(BLOCK_BYTES);
    if (!block)
        return;
    const size_t before = -(uintptr_t)block % BH_HUGE_PAGE;
    madvise(block + before, HUGE_BYTES, MADV_HUGEPAGE);
    char *const kept = realloc(block, before + 1);
    block = kept ? kept : block;
}
