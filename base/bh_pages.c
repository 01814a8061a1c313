#include "base/bh_pages.h"

#include <stdint.h>
#include <sys/mman.h>

static size_t whole_huge_pages(size_t bytes)
{
    return (bytes + BH_HUGE_PAGE - 1) / BH_HUGE_PAGE * BH_HUGE_PAGE;
}

void *bh_pages_allocate(size_t bytes, bh_pages_use_t use)
{
    /* Only an aligned range can be a huge page, so map more and cut the ends off. */
    const size_t kept = whole_huge_pages(bytes);
    char *mapped = mmap(NULL, kept + BH_HUGE_PAGE, PROT_READ | PROT_WRITE,
                        MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (mapped == MAP_FAILED)
        return NULL;
    const size_t before = -(uintptr_t)mapped % BH_HUGE_PAGE;
    char *pages = mapped + before;
    if (before)
        munmap(mapped, before);
    munmap(pages + kept, BH_HUGE_PAGE - before);
    madvise(pages, kept,
            use == BH_PAGES_DENSE && bytes >= BH_HUGE_PAGE ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
    return pages;
}

void bh_pages_free(void *pages, size_t bytes)
{
    if (pages)
        munmap(pages, whole_huge_pages(bytes));
}
