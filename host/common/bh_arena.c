#include "host/common/bh_arena.h"

#include <stdarg.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#ifdef BH_FUZZING
enum { BLOCK_BYTES = 0 }; /* A block for each object, so that the sanitizer sees where it ends. */
#else
enum { BLOCK_BYTES = 32 * 1024 };
#endif

struct bh_arena_block {
    struct bh_arena_block *next;
    size_t used, capacity;
    _Alignas(max_align_t) char bytes[];
};

void *bh_arena_allocate(bh_arena_t *arena, size_t count, size_t size)
{
    size_t bytes;
    if (__builtin_mul_overflow(count, size, &bytes) || bytes > SIZE_MAX / 2)
        return NULL;

    struct bh_arena_block *block = arena->blocks;
    if (block)
        block->used += -block->used % _Alignof(max_align_t);
    if (!block || block->used + bytes > block->capacity) {
        const size_t capacity = bytes > BLOCK_BYTES ? bytes : BLOCK_BYTES;
        block = calloc(1, sizeof *block + capacity);
        if (!block)
            return NULL;
        block->next = arena->blocks;
        block->capacity = capacity;
        arena->blocks = block;
    }
    block->used += bytes;
    return block->bytes + block->used - bytes;
}

char *bh_arena_copy(bh_arena_t *arena, const char *text, size_t length)
{
    char *copy = BH_NEW(arena, char, length + 1);
    return copy ? memcpy(copy, text, length) : NULL;
}

char *bh_arena_format(bh_arena_t *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text;
    const int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0)
        return NULL;
    char *copy = bh_arena_copy(arena, text, (size_t)length);
    free(text);
    return copy;
}

void *bh_arena_append(bh_arena_t *arena, void *items, size_t *count, size_t size)
{
    char *array;
    memcpy(&array, items, sizeof array);
    /* The capacity is the count rounded up to a power of two, so it need not be stored. */
    if ((*count & (*count - 1)) == 0) {
        char *larger = bh_arena_allocate(arena, *count ? 2 * *count : 1, size);
        if (!larger)
            return NULL;
        if (*count)
            memcpy(larger, array, *count * size);
        array = larger;
        memcpy(items, &array, sizeof array);
    }
    return memset(array + (*count)++ * size, 0, size);
}

void bh_arena_release(bh_arena_t *arena)
{
    while (arena->blocks) {
        struct bh_arena_block *next = arena->blocks->next;
        free(arena->blocks);
        arena->blocks = next;
    }
}
