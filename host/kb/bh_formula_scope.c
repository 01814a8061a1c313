/* The names that the formulas of the knowledge base may use. */
#include <math.h>
#include <string.h>

#include "firmware/include/bh_distribution.h"
#include "host/common/bh_names.h"
#include "host/kb/bh_signature.h"

typedef enum {
    COUNT,
    AXES,
    LAST,
    ROWS,
    COLUMNS,
    TYPE,
    BYTES,
    BLOCK_ROWS, /* From here on they need a layout. */
    BLOCK_COLUMNS,
    GRID_ROWS,
    GRID_COLUMNS,
    ROUND_ROWS,
    ROUND_COLUMNS,
    BUSIEST_ROWS,
    BUSIEST_COLUMNS,
    BUSIEST_CELLS,
    TRAILING_CELLS,
} property_t;

static const char *const property_names[] = {"count",         "axes",           "last",
                                             "rows",          "columns",        "type",
                                             "bytes",         "block_rows",     "block_columns",
                                             "grid_rows",     "grid_columns",   "round_rows",
                                             "round_columns", "busiest_rows",   "busiest_columns",
                                             "busiest_cells", "trailing_cells", NULL};

static double property_of_type(const bh_array_type_t *type, property_t property)
{
    const double last = type->dimensions ? type->extent[type->dimensions - 1] : 1;
    switch (property) {
    case COUNT: return (double)bh_array_type_elements(type);
    case AXES: return type->dimensions;
    case LAST: return last;
    case ROWS: return type->dimensions < 2 ? 1 : type->extent[0];
    case COLUMNS: return type->dimensions < 2 ? last : type->extent[1];
    case TYPE: return type->element;
    default: return (double)bh_element_bytes(type->element);
    }
}

/* A bit for each axis whose length the property depends on. */
static uint32_t axes_behind(const bh_array_type_t *type, property_t property)
{
    const uint32_t last = (1U << type->dimensions) >> 1;
    switch (property) {
    case AXES:
    case TYPE:
    case BYTES: return 0;
    case LAST: return last;
    case ROWS: return type->dimensions >= 2;
    case COLUMNS: return type->dimensions < 2 ? last : 2;
    default: return UINT32_MAX;
    }
}

static double round_of(const bh_operand_t *operand, bool of_rows)
{
    if (operand->layout != BH_LAYOUT_DISTRIBUTED)
        return of_rows ? operand->rows : operand->columns;
    const bh_part_t part = bh_part_of(bh_shape_under(operand), operand, 0);
    const bh_axis_t *axis = of_rows ? &part.rows : &part.columns;
    return fmin(axis->round, axis->length);
}

static double property_of_layout(const bh_operand_t *operand, const bh_speeds_t *speeds,
                                 property_t property)
{
    switch (property) {
    case BLOCK_ROWS: return operand->block_rows;
    case BLOCK_COLUMNS: return operand->block_columns;
    case GRID_ROWS: return operand->grid_rows;
    case GRID_COLUMNS: return operand->grid_columns;
    case ROUND_ROWS:
    case ROUND_COLUMNS: return round_of(operand, property == ROUND_ROWS);
    case BUSIEST_ROWS: return bh_busiest(operand, speeds).rows;
    case BUSIEST_COLUMNS: return bh_busiest(operand, speeds).columns;
    case BUSIEST_CELLS: return bh_busiest(operand, speeds).cells;
    default: return bh_busiest_trailing(operand, speeds);
    }
}

static bh_status_t look_up_property(const bh_formula_scope_t *scope, const bh_formula_t *node,
                                    double *out, bh_error_t *err)
{
    int property;
    BH_TRY(bh_formula_array_function(node, property_names, &property, err));
    const bh_formula_t *array = &node->operands[0];
    const int operand = bh_primitive_operand(scope->signature->primitive, array->name);
    if (operand == BH_NO_OPERAND)
        return BH_FAIL_AT(array->position, err, "'%s' is no array parameter", array->name);
    if (property >= BLOCK_ROWS && !scope->operands)
        return BH_FAIL_AT(node->position, err, "%s is known only in scratch, when and time",
                          node->name);
    if (scope->varies)
        *scope->varies |= scope->signature->varying_axes[operand] &
                          axes_behind(&scope->signature->types[operand], (property_t)property);
    *out = property >= BLOCK_ROWS
               ? property_of_layout(&scope->operands[operand], scope->speeds, (property_t)property)
               : property_of_type(&scope->signature->types[operand], (property_t)property);
    return BH_OK;
}

/* A search through the names of a scope, which on failure is repeated to find the nearest. */
typedef struct {
    bh_nearest_t nearest;
    bool suggesting, varies;
    double value;
} search_t;

static bool matches(search_t *search, const char *name, double value)
{
    if (search->suggesting)
        bh_nearest_offer(&search->nearest, name);
    search->value = value;
    return strcmp(search->nearest.wanted, name) == 0;
}

static bool search_definition(search_t *search, const bh_signature_t *signature)
{
    const bh_primitive_t *primitive = signature->primitive;
    for (size_t i = 0; i < primitive->operand_count; i++) {
        const bh_parameter_t *input = primitive->operands[i];
        for (size_t axis = 0; input->kind == BH_PARAMETER_INPUT && axis < input->axis_count;
             axis++) {
            const char *name = input->axes[axis]->name;
            if (name && matches(search, name, signature->types[i].extent[axis])) {
                search->varies = signature->varying_axes[i] >> axis & 1;
                return true;
            }
        }
    }
    for (size_t i = 0; i < primitive->value_count; i++)
        if (!primitive->values[i].is_real && !isnan(signature->values[i]) &&
            matches(search, primitive->values[i].name, signature->values[i])) {
            search->varies = signature->varying_values >> i & 1;
            return true;
        }
    return false;
}

static bool search_speeds(search_t *search, const bh_formula_scope_t *scope)
{
    const bh_speeds_t *speeds = scope->speeds;
    const double ratio = (double)bh_slowest_frames(speeds) / bh_fastest_frames(speeds);
    return (scope->frame_cycles && matches(search, "k_fastest", scope->frame_cycles / ratio)) ||
           matches(search, "speed_ratio", scope->equal_shares ? 1 : ratio) ||
           matches(search, "capacity", scope->equal_shares ? scope->pes : bh_capacity(speeds));
}

/* k and c come first, so that they mean the same in every `time`, whatever the options' names. */
static bool search_scope(search_t *search, const bh_formula_scope_t *scope)
{
    if ((scope->frame_cycles && matches(search, "k", scope->frame_cycles)) ||
        (scope->frame_cycles && matches(search, "c", scope->frame_cycles)) ||
        search_definition(search, scope->signature) ||
        (scope->frame_cycles && matches(search, "vote", scope->vote_cycles)) ||
        (scope->frame_cycles && matches(search, "box_levels", scope->levels)) ||
        (scope->frame_cycles && matches(search, "streams", scope->streams)) ||
        (scope->pes && matches(search, "P", scope->pes)) ||
        (scope->calls && matches(search, "calls", scope->calls)) ||
        (scope->speeds && search_speeds(search, scope)))
        return true;
    for (size_t i = 0; scope->high_level && i < scope->high_level->start_count; i++)
        if (matches(search, scope->high_level->starts[i].name, scope->subtask_cycles[i]))
            return true;
    for (int element = 0; element < BH_ELEMENT_TYPES; element++)
        if (matches(search, bh_element_name((bh_element_t)element), element))
            return true;
    return false;
}

static bh_status_t look_up(const void *untyped_scope, const bh_formula_t *node, double *out,
                           bh_error_t *err)
{
    const bh_formula_scope_t *scope = untyped_scope;
    if (node->kind == BH_FORMULA_FUNCTION)
        return look_up_property(scope, node, out, err);
    if (node->operand_count)
        return BH_FAIL_AT(node->position, err, "a formula cannot read an array's elements");
    search_t search = {.nearest.wanted = node->name};
    if (search_scope(&search, scope)) {
        *out = search.value;
        if (scope->varies)
            *scope->varies |= search.varies;
        return BH_OK;
    }
    search.suggesting = true;
    search_scope(&search, scope);
    return BH_FAIL_AT(node->position, err, "'%s' has no value in this formula%s", node->name,
                      bh_nearest_hint(&search.nearest).text);
}

bh_status_t bh_scope_evaluate(const bh_formula_scope_t *scope, const bh_formula_t *formula,
                              double *out, bh_error_t *err)
{
    return formula ? bh_formula_evaluate(formula, look_up, scope, out, err) : BH_OK;
}
