#include "host/options/bh_placement_options.h"

#include <stdio.h>
#include <string.h>

#include "host/common/bh_names.h"
#include "host/common/bh_number.h"

/* A value such as "6x8", cut at its first mark. */
typedef struct {
    char head[32];
    const char *tail; /* NULL if there is no mark. */
} halves_t;

static halves_t halve(const char *text, const char *marks)
{
    const size_t length = strcspn(text, marks);
    halves_t halves = {.tail = text[length] ? text + length + 1 : NULL};
    if (length < sizeof halves.head)
        memcpy(halves.head, text, length);
    return halves;
}

static bool parse_between(const char *text, uint32_t least, uint32_t most, uint32_t *out)
{
    uint64_t number;
    if (!text || !bh_parse_count(text, &number) || number < least || number > most)
        return false;
    *out = (uint32_t)number;
    return true;
}

static bh_status_t store_levels(const bh_option_t *option, const char *text, bh_error_t *err)
{
    const halves_t halves = halve(text, "-");
    uint32_t first, last;
    if (!parse_between(halves.head, 0, BH_MAX_PES, &first) ||
        !parse_between(halves.tail ? halves.tail : halves.head, first, BH_MAX_PES, &last))
        return BH_FAIL(err, BH_ERR_INPUT,
                       "--levels takes a level or a rising run of them, such as 0 or 2-5, not '%s'",
                       text);
    bh_overrides_t *overrides = option->target;
    overrides->first_level = first;
    overrides->levels = last - first + 1;
    return BH_OK;
}

static bh_status_t store_grid(const bh_option_t *option, const char *text, bh_error_t *err)
{
    const halves_t halves = halve(text, "xX");
    uint32_t rows, columns;
    if (!parse_between(halves.head, 1, BH_MAX_PES, &rows) ||
        !parse_between(halves.tail, 1, BH_MAX_PES, &columns))
        return BH_FAIL(
            err, BH_ERR_INPUT,
            "--grid takes rows and columns of PEs, each from 1 to %u, as in 6x8, not '%s'",
            BH_MAX_PES, text);
    bh_dealing_t *dealing = option->target;
    dealing->grid_rows = rows;
    dealing->grid_columns = columns;
    return BH_OK;
}

static bh_status_t store_distribution(const bh_option_t *option, const char *text, bh_error_t *err)
{
    enum { LARGEST_BLOCK = 1024 };
    const halves_t halves = halve(text, ":");
    const int index = bh_names_find(bh_distribution_names, halves.head);
    if (index < 0)
        return BH_FAIL(err, BH_ERR_INPUT, "there is no distribution '%s'; give --distribution %s",
                       text, bh_names_list(bh_distribution_names).text);
    const bh_distribution_t distribution = (bh_distribution_t)(BH_DISTRIBUTION_BLOCK + index);
    const bool has_blocks =
        distribution == BH_DISTRIBUTION_BLOCK_CYCLIC || distribution == BH_DISTRIBUTION_GROUP_BLOCK;
    uint32_t block = 0;
    if (halves.tail && (!has_blocks || !parse_between(halves.tail, 1, LARGEST_BLOCK, &block)))
        return BH_FAIL(err, BH_ERR_INPUT,
                       "--distribution %s: only block-cyclic and group-block take a block size, "
                       "from 1 to %d, as in block-cyclic:4",
                       text, LARGEST_BLOCK);
    bh_dealing_t *dealing = option->target;
    dealing->distribution = distribution;
    dealing->block = block;
    return BH_OK;
}

static bh_status_t store_shares(const bh_option_t *option, const char *text, bh_error_t *err)
{
    const bool are_equal = strcmp(text, "equal") == 0;
    if (!are_equal && strcmp(text, "speed") != 0)
        return BH_FAIL(err, BH_ERR_INPUT, "--shares takes speed or equal, not '%s'", text);
    ((bh_dealing_t *)option->target)->equal_shares = are_equal;
    return BH_OK;
}

void bh_declare_placement_options(bh_options_t *options, bh_overrides_t *overrides)
{
    bh_option_add(options, "levels", "A-B", "Give every task exactly these levels.", store_levels,
                  overrides);
    bh_option_add(options, "grid", "PxQ", "Deal matrices to P rows of Q PEs.", store_grid,
                  &overrides->dealing);
    bh_option_add(options, "distribution", "NAME",
                  "Deal them as block, cyclic, block-cyclic[:N] or group-block[:N].",
                  store_distribution, &overrides->dealing);
    bh_option_add(options, "shares", "speed|equal",
                  "Give faster PEs more of a matrix (default), or all the same.", store_shares,
                  &overrides->dealing);
}
