/* Large zeroed memory that costs nothing until it is touched. */
#pragma once
#include <stddef.h>

/* Huge pages are quicker where much is touched, and wasteful where little is. */
typedef enum { BH_PAGES_SPARSE, BH_PAGES_DENSE } bh_pages_use_t;

/* NULL if the host has no room. The result is aligned to a page. */
void *bh_pages_allocate(size_t bytes, bh_pages_use_t use);

/* NULL is allowed. */
void bh_pages_free(void *pages, size_t bytes);

/* Puts the next few MiB of malloc's heap on huge pages, which saves a short run a tenth of its
 * time. It changes malloc's settings, so only a program's main may call it. */
void bh_pages_prepare_heap(void);
