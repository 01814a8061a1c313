/* Helps messages about a misspelt name. */
#pragma once
#include <stddef.h>

/* Start with {.wanted = name} and offer each name that exists. */
typedef struct {
    const char *wanted;
    const char *best; /* NULL while no name is near enough to be what was meant. */
    size_t distance;
} bh_nearest_t;

/* `name` is borrowed. Case is ignored. */
void bh_nearest_offer(bh_nearest_t *nearest, const char *name);

typedef struct {
    char text[512];
} bh_hint_t;

/* "; did you mean 'NAME'?", or "". */
bh_hint_t bh_nearest_hint(const bh_nearest_t *nearest);

/* For `names` that end with NULL: "a, b or c", and the index of `name`, whatever its case, or -1.
 */
bh_hint_t bh_names_list(const char *const *names);
int bh_names_find(const char *const *names, const char *name);
