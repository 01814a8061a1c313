#include "host/common/bh_names.h"

#include <ctype.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

enum { LONGEST_COMPARED = 64, SHORTEST_PART = 3 };

static bool same_letter(char a, char b)
{
    return tolower((unsigned char)a) == tolower((unsigned char)b);
}

static size_t least(size_t a, size_t b)
{
    return a < b ? a : b;
}

/* Insertions, deletions, changes and swaps of neighbours that turn `a` into `b`. */
static size_t edit_distance(const char *a, const char *b)
{
    const size_t rows = strnlen(a, LONGEST_COMPARED), columns = strnlen(b, LONGEST_COMPARED);
    size_t cost[LONGEST_COMPARED + 1][LONGEST_COMPARED + 1] = {{0}};
    for (size_t i = 0; i <= rows; i++) {
        for (size_t j = 0; j <= columns; j++) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] = least(least(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
            if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) &&
                same_letter(a[i - 2], b[j - 1]))
                cost[i][j] = least(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost[rows][columns];
}

void bh_nearest_offer(bh_nearest_t *nearest, const char *name)
{
    const size_t length = strlen(nearest->wanted), distance = edit_distance(nearest->wanted, name);
    const bool is_part = length >= SHORTEST_PART && strcasestr(name, nearest->wanted);
    const bool is_near = distance <= (length + 1) / 3 || is_part;
    if (is_near && (!nearest->best || distance < nearest->distance)) {
        nearest->best = name;
        nearest->distance = distance;
    }
}

bh_hint_t bh_nearest_hint(const bh_nearest_t *nearest)
{
    bh_hint_t hint = {""};
    if (nearest->best)
        snprintf(hint.text, sizeof hint.text, "; did you mean '%s'?", nearest->best);
    return hint;
}

bh_hint_t bh_names_list(const char *const *names)
{
    bh_hint_t list = {""};
    for (size_t i = 0; names[i]; i++) {
        const size_t used = strlen(list.text);
        const char *separator = names[i + 1] ? ", " : " or ";
        snprintf(list.text + used, sizeof list.text - used, "%s%s", i ? separator : "", names[i]);
    }
    return list;
}

int bh_names_find(const char *const *names, const char *name)
{
    for (int i = 0; names[i]; i++)
        if (strcasecmp(names[i], name) == 0)
            return i;
    return -1;
}
