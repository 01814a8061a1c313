/* Large zeroed memory that costs nothing until it is touched. */
#pragma once
#include <stddef.h>

enum { BH_HUGE_PAGE = 2 << 20 };

/* Huge pages are quicker where much is touched, and wasteful where little is. */
typedef enum { BH_PAGES_SPARSE, BH_PAGES_DENSE } bh_pages_use_t;

/* NULL if the host has no room. The result is aligned to a page. */
void *bh_pages_allocate(size_t bytes, bh_pages_use_t use);

/* NULL is allowed. */
void bh_pages_free(void *pages, size_t bytes);
