#include "base/bh_pages.h"

#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>

enum { HUGE_PAGE = 2 << 20 };

static size_t whole_huge_pages(size_t bytes)
{
    return (bytes + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;
}

void *bh_pages_allocate(size_t bytes, bh_pages_use_t use)
{
    /* Only an aligned range can be a huge page, so map more and cut the ends off. */
    const size_t kept = whole_huge_pages(bytes);
    char *mapped = mmap(NULL, kept + HUGE_PAGE, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapped == MAP_FAILED)
        return NULL;
    const size_t before = -(uintptr_t)mapped % HUGE_PAGE;
    char *pages = mapped + before;
    if (before)
        munmap(mapped, before);
    munmap(pages + kept, HUGE_PAGE - before);
    madvise(pages, kept,
            use == BH_PAGES_DENSE && bytes >= HUGE_PAGE ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
    return pages;
}

void bh_pages_free(void *pages, size_t bytes)
{
    if (pages)
        munmap(pages, whole_huge_pages(bytes));
}

void bh_pages_prepare_heap(void)
{
    enum { HUGE_BYTES = 2 * HUGE_PAGE, BLOCK_BYTES = HUGE_BYTES + HUGE_PAGE };
    mallopt(M_MMAP_THRESHOLD, BLOCK_BYTES + HUGE_PAGE);
    mallopt(M_TRIM_THRESHOLD, 2 * BLOCK_BYTES);
    /* Grows the heap by one block, and gives back all of it but what lies before a huge page. */
    static char *block;
    block = malloc(BLOCK_BYTES);
    if (!block)
        return;
    const size_t before = -(uintptr_t)block % HUGE_PAGE;
    madvise(block + before, HUGE_BYTES, MADV_HUGEPAGE);
    char *const kept = realloc(block, before + 1);
    block = kept ? kept : block;
}
