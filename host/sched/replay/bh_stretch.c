#include "host/sched/replay/bh_stretch.h"

#include <string.h>

static bh_status_t look_up_fold(const void *scope, const bh_formula_t *node, double *out,
                                bh_error_t *err)
{
    if (node->operand_count || strcmp(node->name, "f") != 0)
        return BH_FAIL_AT(node->position, err,
                          "'%s' means nothing here; write the stretch in terms of f, as in %s",
                          node->name, BH_DEFAULT_STRETCH);
    *out = *(const double *)scope;
    return BH_OK;
}

bh_status_t bh_stretch_parse(bh_stretch_t *out, bh_arena_t *arena, const char *text,
                             bh_error_t *err)
{
    bh_source_t *source = BH_NEW(arena, bh_source_t, 1);
    if (!source)
        return BH_OUT_OF_MEMORY(err);
    *source = (bh_source_t){.path = "--stretch", .text = text};
    bh_position_t cursor = {source, text};
    BH_TRY(bh_formula_parse(out, &cursor, arena, err));
    bh_skip_blanks(&cursor);
    if (*cursor.at)
        return BH_UNEXPECTED(cursor, "an operator", err);
    double halved;
    return bh_stretch_at(out, 2, &halved, err);
}

bh_status_t bh_stretch_at(const bh_stretch_t *stretch, double fold, double *out, bh_error_t *err)
{
    *out = 1;
    if (fold > 1)
        BH_TRY(bh_formula_evaluate(stretch, look_up_fold, &fold, out, err));
    if (*out < 1)
        return BH_FAIL_AT(stretch->position, err,
                          "this is %g at f = %g, but folding cannot shorten a job; make it at "
                          "least 1",
                          *out, fold);
    return BH_OK;
}
