/* Memory for many small objects that are all released together. A zeroed arena is empty. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

#include "base/bh_status.h"

typedef struct {
    struct bh_arena_block *blocks;
} bh_arena_t;

/* These return NULL when the host is out of memory. New memory is zeroed. */
void *bh_arena_allocate(bh_arena_t *arena, size_t count, size_t size);
char *bh_arena_copy(bh_arena_t *arena, const char *text, size_t length);
BH_PRINTF(2) char *bh_arena_format(bh_arena_t *arena, const char *format, ...);

/* Adds a zeroed item to the array whose pointer is at `items`, and returns it. The array starts as
 * NULL, grows only by this call, and may move. */
void *bh_arena_append(bh_arena_t *arena, void *items, size_t *count, size_t size);

void bh_arena_release(bh_arena_t *arena);

#define BH_NEW(arena, type, count) ((type *)bh_arena_allocate((arena), (count), sizeof(type)))
#define BH_APPEND(arena, items, count)                                                             \
    ((__typeof__(items))bh_arena_append((arena), &(items), &(count), sizeof(__typeof__(*(items)))))
