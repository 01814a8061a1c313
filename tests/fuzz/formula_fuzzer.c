/* Formulas, parsed and then evaluated, both as a file of their own and as a value within one. */
#include <math.h>

#include "host/common/bh_formula.h"
#include "tests/fuzz/fuzzer.h"

/* A name of one letter has a value, and no other has. */
static bh_status_t look_up(const void *scope, const bh_formula_t *node, double *out,
                           bh_error_t *err)
{
    static const char *const sizes[] = {"rows", "columns", "count", NULL};
    (void)scope;
    int size = 0;
    if (node->kind == BH_FORMULA_FUNCTION)
        BH_TRY(bh_formula_array_function(node, sizes, &size, err));
    else if (node->name[1])
        return BH_FAIL_AT(node->position, err, "'%s' has no value", node->name);
    *out = node->name[0] - 'k' + size;
    return BH_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = copy_with_nul(data, size);
    const bh_source_t source = {.path = "formula", .text = text, .excerpt_line = size % 2};
    bh_position_t cursor = {&source, text};
    bh_arena_t arena = {0};
    bh_error_t err = {""};
    bh_formula_t formula;
    double value;
    if (bh_formula_parse(&formula, &cursor, &arena, &err) == BH_OK &&
        bh_formula_evaluate(&formula, look_up, NULL, &value, &err) == BH_OK)
        REQUIRE(isfinite(value) && cursor.at > text && cursor.at <= text + size);
    else
        REQUIRE(err.message[0]);
    bh_arena_release(&arena);
    free(text);
    return 0;
}
