/* The values of names and formulas in a frame. */
#include <math.h>

#include "host/language/bh_expander.h"

#define LARGEST_INTEGER 0x1p53 /* Beyond this, doubles skip whole numbers. */

typedef struct {
    bh_expander_t *expander;
    const bh_frame_t *frame;
} scope_t;

bh_status_t bh_frame_create(bh_expander_t *expander, bh_frame_t **out, size_t slot_count)
{
    *out = bh_arena_allocate(&expander->program->arena, 1,
                             sizeof(bh_frame_t) + slot_count * sizeof(bh_variable_t));
    return *out ? BH_OK : BH_OUT_OF_MEMORY(expander->err);
}

bh_variable_t *bh_frame_variable(const bh_frame_t *frame, const bh_symbol_t *symbol)
{
    while (frame && frame->loop != symbol->owner)
        frame = frame->outer;
    return frame ? (bh_variable_t *)&frame->variables[symbol->slot] : NULL;
}

bh_array_type_t bh_type_as_matrix(const bh_datum_t *datum)
{
    const uint32_t rows = datum->input ? datum->input->table_rows : 0;
    if (!rows)
        return datum->type;
    return (bh_array_type_t){datum->type.element, 2, {rows, datum->type.extent[0] / rows}};
}

static bh_status_t look_up_property(const scope_t *scope, const bh_formula_t *node, double *out,
                                    bh_error_t *err)
{
    enum { ROWS, COLUMNS, COUNT };
    static const char *const names[] = {"rows", "columns", "count", NULL};
    int property;
    bh_datum_t *datum;
    BH_TRY(bh_formula_array_function(node, names, &property, err));
    BH_TRY(bh_frame_read(scope->expander, scope->frame, &node->operands[0], &datum));
    const bh_array_type_t matrix = bh_type_as_matrix(datum);
    if (property != COUNT && matrix.dimensions < 2)
        return BH_FAIL_AT(node->position, err,
                          "%s needs a matrix, but this is %s; count gives a vector's length",
                          node->name, bh_array_type_describe(&datum->type).text);
    if (property == COUNT ? datum->varying_axes : datum->varying_axes >> property & 1)
        return BH_FAIL_AT(node->position, err,
                          "this number must be known before the run, and the length of '%s' "
                          "depends on the data; use a primitive that takes it whole",
                          node->operands[0].name);
    *out = property == COUNT ? (double)bh_array_type_elements(&matrix) : matrix.extent[property];
    return BH_OK;
}

static bh_status_t look_up(const void *untyped_scope, const bh_formula_t *node, double *out,
                           bh_error_t *err)
{
    const scope_t *scope = untyped_scope;
    if (node->kind == BH_FORMULA_FUNCTION)
        return look_up_property(scope, node, out, err);
    bh_datum_t *datum;
    BH_TRY(bh_frame_read(scope->expander, scope->frame, node, &datum));
    if (bh_array_type_elements(&datum->type) != 1)
        return BH_FAIL_AT(node->position, err, "a number is needed here, but '%s' is %s",
                          node->name, bh_array_type_describe(&datum->type).text);
    if (!datum->is_known)
        return BH_FAIL_AT(node->position, err,
                          "this number must be known before the run, and '%s' is not; use a "
                          "literal, an option or an input of one number",
                          node->name);
    *out = datum->number;
    return BH_OK;
}

static bh_status_t evaluate(bh_expander_t *expander, const bh_frame_t *frame,
                            const bh_formula_t *formula, double *out)
{
    const scope_t scope = {expander, frame};
    return bh_formula_evaluate(formula, look_up, &scope, out, expander->err);
}

bh_status_t bh_frame_integer(bh_expander_t *expander, const bh_frame_t *frame,
                             const bh_formula_t *formula, const char *what, double *out)
{
    BH_TRY(evaluate(expander, frame, formula, out));
    if (*out != floor(*out))
        return BH_FAIL_AT(formula->position, expander->err, "%s must be a whole number, not %g",
                          what, *out);
    if (fabs(*out) >= LARGEST_INTEGER)
        return BH_FAIL_AT(formula->position, expander->err, "%g is too large for %s", *out, what);
    return BH_OK;
}

static bh_status_t evaluate_indexes(bh_expander_t *expander, const bh_frame_t *frame,
                                    const bh_formula_t *name, bh_indexes_t *out)
{
    *out = (bh_indexes_t){.name = name, .count = name->operand_count};
    if (out->count > BH_MAX_DIMENSIONS)
        return BH_FAIL_AT(name->position, expander->err, "an array has at most %d axes",
                          BH_MAX_DIMENSIONS);
    for (size_t i = 0; i < out->count; i++) {
        double index;
        BH_TRY(bh_frame_integer(expander, frame, &name->operands[i], "an index", &index));
        if (index < 1 || index > BH_MAX_ELEMENTS)
            return BH_FAIL_AT(name->operands[i].position, expander->err,
                              "index %.0f is out of range%s", index,
                              index < 1 ? "; indexes start at 1" : "");
        out->items[i] = (uint32_t)index;
    }
    return BH_OK;
}

static const bh_formula_t *awaited_in(bh_expander_t *expander, const bh_frame_t *frame,
                                      const bh_formula_t *formula, bool is_output)
{
    for (size_t i = 0; i < formula->operand_count; i++) {
        const bh_formula_t *awaited = awaited_in(expander, frame, &formula->operands[i], false);
        if (awaited)
            return awaited;
    }
    if (is_output || formula->kind != BH_FORMULA_NAME)
        return NULL;
    /* An index that is wrong awaits nothing: expanding the statement will report it. */
    const bh_variable_t *variable = bh_frame_variable(frame, formula->meaning);
    bh_indexes_t indexes;
    const bool awaited = variable->writers &&
                         evaluate_indexes(expander, frame, formula, &indexes) == BH_OK &&
                         !bh_piece_is_written(&variable->piece, &indexes);
    return awaited ? formula : NULL;
}

const bh_formula_t *bh_awaited_name(bh_expander_t *expander, bh_instance_t instance)
{
    const bh_statement_t *statement = instance.statement;
    const bh_formula_t *awaited = awaited_in(expander, instance.frame, &statement->first, false);
    if (!awaited)
        awaited = awaited_in(expander, instance.frame, &statement->last, false);
    for (size_t i = 0; !awaited && i < statement->argument_count; i++)
        awaited = awaited_in(expander, instance.frame, &statement->arguments[i].value,
                             statement->arguments[i].is_output);
    return awaited;
}

bh_status_t bh_literal(bh_expander_t *expander, double number, bh_datum_t **out)
{
    *out = BH_NEW(&expander->program->arena, bh_datum_t, 1);
    if (!*out)
        return BH_OUT_OF_MEMORY(expander->err);
    **out = (bh_datum_t){
        .type.element = BH_ELEMENT_FLOAT32, .is_literal = true, .is_known = true, .number = number};
    return BH_OK;
}

bh_status_t bh_frame_read(bh_expander_t *expander, const bh_frame_t *frame,
                          const bh_formula_t *formula, bh_datum_t **out)
{
    if (formula->kind != BH_FORMULA_NAME) {
        double number;
        BH_TRY(evaluate(expander, frame, formula, &number));
        return bh_literal(expander, number, out);
    }
    bh_indexes_t indexes;
    BH_TRY(evaluate_indexes(expander, frame, formula, &indexes));
    return bh_piece_read(expander, &bh_frame_variable(frame, formula->meaning)->piece, &indexes,
                         out);
}

bh_status_t bh_frame_write(bh_expander_t *expander, const bh_frame_t *frame,
                           const bh_formula_t *name, bh_datum_t *datum)
{
    bh_indexes_t indexes;
    BH_TRY(evaluate_indexes(expander, frame, name, &indexes));
    if (indexes.count && datum->varying_axes)
        return BH_FAIL_AT(name->position, expander->err,
                          "this result's length depends on the data, so it cannot be a part of "
                          "'%s'; give it a name of its own",
                          name->name);
    datum->name = name->name;
    return bh_piece_write(expander, &bh_frame_variable(frame, name->meaning)->piece, &indexes,
                          datum);
}
