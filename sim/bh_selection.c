#include "sim/bh_selection.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct {
    unsigned long first, last;
} range_t;

static bool take(const char **text, const char *word)
{
    const bool found = strncmp(*text, word, strlen(word)) == 0;
    *text += found ? strlen(word) : 0;
    return found;
}

static bool take_number(const char **text, unsigned long *number)
{
    if (!isdigit((unsigned char)**text))
        return false;
    char *end;
    *number = strtoul(*text, &end, 10);
    *text = end;
    return true;
}

static bh_status_t explain_syntax(bh_error_t *err)
{
    return BH_FAIL(err, BH_ERR_INPUT,
                   "name blocks as in tile:2.3 (level 2, address 3), tile:0-1.4-7, tile:2, tile, "
                   "bus:1, bus, cp:0, cp:upper, cp, crossbar or all");
}

/* Without its `mark`, the range is all `count` of them. */
static bh_status_t take_range(const char **text, const char *mark, const char *what, uint32_t count,
                              range_t *range, bh_error_t *err)
{
    *range = (range_t){0, count - 1};
    if (!take(text, mark))
        return BH_OK;
    if (!take_number(text, &range->first))
        return explain_syntax(err);
    range->last = range->first;
    if (take(text, "-") && (!take_number(text, &range->last) || range->last < range->first))
        return explain_syntax(err);
    if (range->last >= count)
        return BH_FAIL(err, BH_ERR_INPUT, "this machine has %s 0 to %u", what, count - 1);
    return BH_OK;
}

static bh_status_t take_levels(const char **text, const bh_machine_t *machine, uint32_t *mask,
                               bh_error_t *err)
{
    range_t levels;
    BH_TRY(take_range(text, ":", "levels", machine->h, &levels, err));
    *mask |= (2U << levels.last) - (1U << levels.first);
    return BH_OK;
}

static bh_status_t take_tiles(const char **text, const bh_machine_t *machine, uint8_t *tiles,
                              bh_error_t *err)
{
    const uint32_t dimensions = bh_machine_dimensions(machine);
    range_t levels, nodes;
    BH_TRY(take_range(text, ":", "levels", machine->h, &levels, err));
    BH_TRY(take_range(text, ".", "in each level the nodes", 1U << dimensions, &nodes, err));
    for (unsigned long level = levels.first; level <= levels.last; level++) {
        for (unsigned long node = nodes.first; node <= nodes.last; node++) {
            const unsigned long tile = level << dimensions | node;
            tiles[tile / 8] |= 1U << tile % 8;
        }
    }
    return BH_OK;
}

static bh_status_t take_item(const char **text, const bh_machine_t *machine,
                             bh_selection_t *selection, bh_error_t *err)
{
    if (take(text, "tiles") || take(text, "tile"))
        return take_tiles(text, machine, selection->tiles, err);
    if (take(text, "buses") || take(text, "bus"))
        return take_levels(text, machine, &selection->buses, err);
    if (take(text, "cp:upper")) {
        selection->upper_cp = true;
    } else if (take(text, "cps") || take(text, "cp")) {
        selection->upper_cp |= **text != ':';
        return take_levels(text, machine, &selection->level_cps, err);
    } else if (take(text, "crossbar")) {
        selection->crossbar = true;
    } else if (take(text, "all")) {
        *selection = (bh_selection_t){
            .buses = UINT32_MAX, .level_cps = UINT32_MAX, .upper_cp = true, .crossbar = true};
        memset(selection->tiles, 0xFF, sizeof selection->tiles);
    } else {
        return explain_syntax(err);
    }
    return BH_OK;
}

bh_status_t bh_selection_add(bh_selection_t *selection, const bh_machine_t *machine,
                             const char *text, bh_error_t *err)
{
    bh_selection_t grown = *selection;
    do
        BH_TRY(take_item(&text, machine, &grown, err));
    while (take(&text, ","));
    if (*text)
        return explain_syntax(err);
    *selection = grown;
    return BH_OK;
}

/* Every level has the same number of each kind of block. */
static uint32_t level_of(const bh_machine_t *machine, bh_block_kind_t block, uint32_t instance)
{
    return instance * machine->h / bh_block_instances(machine, block);
}

bool bh_selection_has(const bh_selection_t *selection, const bh_machine_t *machine,
                      bh_block_kind_t block, uint32_t instance)
{
    switch (block) {
    case BH_BLOCK_TILE: return selection->tiles[instance / 8] >> instance % 8 & 1;
    case BH_BLOCK_BUS_STAGE: return selection->buses >> level_of(machine, block, instance) & 1;
    case BH_BLOCK_CROSSBAR: return selection->crossbar;
    case BH_BLOCK_UPPER_CONTROL: return selection->upper_cp;
    default: return selection->level_cps >> level_of(machine, block, instance) & 1;
    }
}

void bh_selection_spell(const bh_machine_t *machine, bh_block_kind_t block, uint32_t instance,
                        char *text, size_t size)
{
    const uint32_t level = level_of(machine, block, instance);
    switch (block) {
    case BH_BLOCK_TILE:
        snprintf(text, size, "tile:%u.%u", level,
                 instance % (1U << bh_machine_dimensions(machine)));
        break;
    case BH_BLOCK_BUS_STAGE: snprintf(text, size, "bus:%u", level); break;
    case BH_BLOCK_CROSSBAR: snprintf(text, size, "crossbar"); break;
    case BH_BLOCK_UPPER_CONTROL: snprintf(text, size, "cp:upper"); break;
    default: snprintf(text, size, "cp:%u", level);
    }
}
