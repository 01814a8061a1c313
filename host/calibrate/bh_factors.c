#include "host/calibrate/bh_factors.h"

#include <math.h>
#include <string.h>

#include "host/calibrate/bh_formula_text.h"

enum { NO_FACTOR = -1 };

/* In these, @ stands for an array's name. Loops are often unrolled by four. */
static const char *const OF_EACH_ARRAY[] = {
    "block_rows(@) * block_columns(@)",
    "block_rows(@)",
    "block_columns(@)",
    "floor(block_columns(@) / 4)",
    "(block_columns(@) % 4)",
    "(columns(@) % block_columns(@) > 0)",
    "max(block_columns(@) % 4, columns(@) % block_columns(@) % 4)",
    "(grid_rows(@) > 1)",
    "(grid_columns(@) > 1)",
    "grid_rows(@)",
    "grid_columns(@)",
    "rows(@)",
    "columns(@)",
    "bytes(@)",
};

/* With the unit k, this makes k_fastest. */
#define FASTEST "(k_fastest / k)"

static const char *const OF_THE_BOX[] = {"P",          "log2(P)",          "(P > 1)",
                                         "box_levels", "(box_levels > 1)", "calls"};

typedef struct {
    bh_factors_t *factors;
    bh_observation_t *observations;
    const bh_trial_t *trials;
    size_t count;
    bh_arena_t *arena;
    bool out_of_memory;
} finder_t;

/* False unless the formula is valid, and at least 0, in every trial. */
static bool evaluate(finder_t *finder, const char *text, size_t factor)
{
    const bh_source_t source = {.path = "", .text = text};
    bh_position_t cursor = {&source, text};
    bh_formula_t formula;
    if (bh_formula_parse(&formula, &cursor, finder->arena, NULL) != BH_OK)
        return false;
    for (size_t i = 0; i < finder->count; i++) {
        const bh_trial_t *trial = &finder->trials[i];
        const bh_task_t task = bh_trial_task(trial);
        const bh_formula_scope_t scope = bh_cost_scope(&trial->machine, &task, &trial->fit);
        double *value = &finder->observations[i].factors[factor];
        if (bh_scope_evaluate(&scope, &formula, value, NULL) != BH_OK || *value < 0)
            return false;
    }
    return true;
}

static bool always_equal(const finder_t *finder, size_t a, size_t b)
{
    for (size_t i = 0; i < finder->count; i++)
        if (finder->observations[i].factors[a] != finder->observations[i].factors[b])
            return false;
    return true;
}

/* Each group has its own coefficients, so only a difference within one counts. */
static bool varies(const finder_t *finder, size_t factor)
{
    const bh_observation_t *all = finder->observations;
    for (size_t i = 1; i < finder->count; i++)
        if (all[i].group == all[i - 1].group &&
            all[i].factors[factor] != all[i - 1].factors[factor])
            return true;
    return false;
}

/* Returns the factor that has these values, or NO_FACTOR. `text` is NULL if memory ran out. */
static int offer(finder_t *finder, const char *text)
{
    bh_factors_t *factors = finder->factors;
    const size_t next = factors->count;
    finder->out_of_memory |= !text;
    if (!text || next == BH_MAX_FACTORS || !evaluate(finder, text, next))
        return NO_FACTOR;
    if (next >= BH_UNIT_COUNT && !varies(finder, next))
        return NO_FACTOR;
    for (size_t i = BH_UNIT_COUNT; i < next; i++)
        if (always_equal(finder, i, next))
            return (int)i;
    factors->names[factors->count++] = text;
    return (int)next;
}

static bool is_name(const bh_formula_t *node, const char *name)
{
    return node->kind == BH_FORMULA_NAME && !strcmp(node->name, name);
}

static void split_product(finder_t *finder, const bh_formula_t *node, bool divides, bh_term_t *term)
{
    if (node->kind == BH_FORMULA_MULTIPLY || node->kind == BH_FORMULA_DIVIDE) {
        split_product(finder, &node->operands[0], divides, term);
        split_product(finder, &node->operands[1], divides != (node->kind == BH_FORMULA_DIVIDE),
                      term);
    } else if (!is_name(node, "k") && !is_name(node, "c")) {
        const char *text =
            is_name(node, "k_fastest") ? FASTEST : bh_formula_operand_text(finder->arena, node);
        const int factor = offer(
            finder, text && divides ? bh_arena_format(finder->arena, "(1 / %s)", text) : text);
        if (factor != NO_FACTOR)
            bh_term_multiply(term, (size_t)factor);
    }
}

static void split_sum(finder_t *finder, const bh_formula_t *node)
{
    bh_factors_t *factors = finder->factors;
    if (node->kind == BH_FORMULA_ADD) {
        split_sum(finder, &node->operands[0]);
        split_sum(finder, &node->operands[1]);
    } else if (factors->guess_count < BH_MAX_TERMS) {
        bh_term_t *term = &factors->guesses[factors->guess_count++];
        *term = (bh_term_t){.count = 1};
        split_product(finder, node, false, term);
    }
}

static const char *with_name(bh_arena_t *arena, const char *text, const char *name)
{
    for (const char *mark; text && (mark = strchr(text, '@'));)
        text = bh_arena_format(arena, "%.*s%s%s", (int)(mark - text), text, name, mark + 1);
    return text;
}

/* Kernels often have special code for an option's default. */
static void offer_values(finder_t *finder, const bh_primitive_t *primitive)
{
    bh_arena_t *arena = finder->arena;
    for (size_t i = 0; i < primitive->value_count; i++) {
        const bh_named_value_t *value = &primitive->values[i];
        const bool is_hidden = !strcmp(value->name, "k") || !strcmp(value->name, "c");
        if (is_hidden)
            continue;
        offer(finder, value->name);
        if (i < primitive->first_option || i >= primitive->first_let)
            continue;
        const char *usual = bh_formula_operand_text(arena, value->formula);
        offer(finder, usual ? bh_arena_format(arena, "(%s == %s)", value->name, usual) : NULL);
        offer(finder, usual ? bh_arena_format(arena, "(%s != %s)", value->name, usual) : NULL);
    }
}

static void offer_arrays(finder_t *finder, const bh_primitive_t *primitive)
{
    const char *main = primitive->operands[primitive->specialised]->name;
    for (size_t i = 0; i < primitive->operand_count; i++)
        offer(finder, bh_arena_format(finder->arena, "(type(%s) != type(%s))",
                                      primitive->operands[i]->name, main));
    for (size_t pattern = 0; pattern < BH_COUNT_OF(OF_EACH_ARRAY); pattern++)
        for (size_t i = 0; i < primitive->operand_count; i++)
            offer(finder,
                  with_name(finder->arena, OF_EACH_ARRAY[pattern], primitive->operands[i]->name));
}

bh_status_t bh_factors_find(bh_factors_t *out, bh_observation_t *observations,
                            const bh_trial_t *trials, size_t count, bh_arena_t *arena,
                            bh_error_t *err)
{
    static const char *const units[BH_UNIT_COUNT] = {BH_UNIT_NAMES};
    finder_t finder = {out, observations, trials, count, arena, false};
    /* Layer 2 compares hundreds of ways by such a formula, mostly beyond the trials' sizes, and
     * would seek out whatever a made-up term gets wrong. */
    *out = (bh_factors_t){.keeps_guesses = bh_alternative_is_distributed(trials->fit.alternative)};
    for (size_t i = 0; i < BH_UNIT_COUNT; i++)
        offer(&finder, units[i]);
    for (size_t i = 0; i < BH_COUNT_OF(OF_THE_BOX); i++)
        offer(&finder, OF_THE_BOX[i]);
    split_sum(&finder, trials->fit.alternative->time);
    offer_values(&finder, trials->signature.primitive);
    offer_arrays(&finder, trials->signature.primitive);
    return finder.out_of_memory ? BH_OUT_OF_MEMORY(err) : BH_OK;
}
