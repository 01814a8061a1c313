/* Large zeroed memory that costs nothing until it is touched. */
#pragma once
#include <stddef.h>

/* NULL if the host has no room. The result is aligned to a page. */
void *bh_pages_allocate(size_t bytes);

/* NULL is allowed. */
void bh_pages_free(void *pages, size_t bytes);
