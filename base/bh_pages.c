#include "base/bh_pages.h"

#include <sys/mman.h>

void *bh_pages_allocate(size_t bytes)
{
    void *pages = mmap(NULL, bytes, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (pages == MAP_FAILED)
        return NULL;
    /* Only advice: without huge pages, DMA into interleaved memories misses the TLB more often. */
    madvise(pages, bytes, MADV_HUGEPAGE);
    return pages;
}

void bh_pages_free(void *pages, size_t bytes)
{
    if (pages)
        munmap(pages, bytes);
}
