#include "base/bh_pages.h"

#include <sys/mman.h>

void *bh_pages_allocate(size_t bytes, bh_pages_use_t use)
{
    void *pages = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (pages == MAP_FAILED)
        return NULL;
    madvise(pages, bytes, use == BH_PAGES_DENSE ? MADV_HUGEPAGE : MADV_NOHUGEPAGE);
    return pages;
}

void bh_pages_free(void *pages, size_t bytes)
{
    if (pages)
        munmap(pages, bytes);
}
