#include "host/kb/bh_signature.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#include "base/bh_bits.h"
#include "host/common/bh_names.h"

static bh_status_t check_element(bh_signature_t *signature, size_t operand, bh_error_t *err)
{
    const bh_parameter_t *parameter = signature->primitive->operands[operand];
    bh_element_t *element = &signature->types[operand].element;
    if (parameter->elements >> *element & 1)
        return BH_OK;
    if (*element == BH_ELEMENT_INT64 && parameter->elements >> BH_ELEMENT_INT32 & 1) {
        *element = BH_ELEMENT_INT32;
        return BH_OK;
    }
    const char *names[BH_ELEMENT_TYPES + 1] = {NULL}, **name = names;
    BH_FOR_EACH_BIT (bit, parameter->elements)
        *name++ = bh_element_name((bh_element_t)bit);
    return BH_FAIL(err, BH_ERR_INPUT, "%s takes %s as %s, not %s", bh_signature_name(signature),
                   bh_names_list(names).text, parameter->name, bh_element_name(*element));
}

static bool same_shape(const bh_array_type_t *a, const bh_array_type_t *b)
{
    return a->dimensions == b->dimensions && !memcmp(a->extent, b->extent, sizeof a->extent);
}

static bh_status_t check_axes(const bh_signature_t *signature, size_t operand, bh_error_t *err)
{
    static const char *const kinds[] = {"a scalar", "a vector", "a matrix", "an array of 3 axes"};
    const bh_parameter_t *parameter = signature->primitive->operands[operand];
    const bh_array_type_t *type = &signature->types[operand];
    if (type->dimensions != parameter->axis_count)
        return BH_FAIL(err, BH_ERR_INPUT, "%s takes %s as %s, not %s (%s)",
                       bh_signature_name(signature), kinds[parameter->axis_count], parameter->name,
                       kinds[type->dimensions], bh_array_type_describe(type).text);

    /* A name's value is the length of the first axis that has it. */
    const bh_formula_scope_t scope = {.signature = signature};
    for (size_t axis = 0; axis < parameter->axis_count; axis++) {
        double length = 0;
        BH_TRY(bh_scope_evaluate(&scope, parameter->axes[axis], &length, err));
        const char *name = parameter->axes[axis]->name;
        if (length != type->extent[axis])
            return BH_FAIL(err, BH_ERR_INPUT,
                           "the shapes do not match: %s needs axis %zu of %s to have the length "
                           "%s%s%.0f, but it is %s",
                           bh_signature_name(signature), axis + 1, parameter->name,
                           name ? name : "", name ? " = " : "", length,
                           bh_array_type_describe(type).text);
    }
    return BH_OK;
}

static bh_status_t check_shape(const bh_signature_t *signature, size_t operand, bh_error_t *err)
{
    const bh_primitive_t *primitive = signature->primitive;
    const bh_parameter_t *parameter = primitive->operands[operand];
    if (parameter->any_shape)
        return BH_OK;
    if (parameter->same_shape_as == BH_NO_OPERAND)
        return check_axes(signature, operand, err);
    const bh_array_type_t *model = &signature->types[parameter->same_shape_as];
    if (same_shape(model, &signature->types[operand]))
        return BH_OK;
    return BH_FAIL(
        err, BH_ERR_INPUT, "%s needs %s and %s to have one shape, but they are %s and %s",
        bh_signature_name(signature), primitive->operands[parameter->same_shape_as]->name,
        parameter->name, bh_array_type_describe(model).text,
        bh_array_type_describe(&signature->types[operand]).text);
}

static bool mentions(const bh_formula_t *formula, const char *name)
{
    for (size_t i = 0; i < formula->operand_count; i++)
        if (mentions(&formula->operands[i], name))
            return true;
    return formula->kind == BH_FORMULA_NAME && strcmp(formula->name, name) == 0;
}

/* The requirement's message, and the shapes of the arrays that its formula names. */
static bh_status_t refuse(const bh_signature_t *signature, size_t requirement, bh_error_t *err)
{
    const bh_primitive_t *primitive = signature->primitive;
    bh_hint_t shapes = {""};
    for (size_t i = 0; i < primitive->operand_count; i++) {
        const char *name = primitive->operands[i]->name;
        const size_t used = strlen(shapes.text);
        if (mentions(primitive->requirements[requirement].condition, name))
            snprintf(shapes.text + used, sizeof shapes.text - used, "%s%s is %s",
                     used ? " and " : ", but ", name,
                     bh_array_type_describe(&signature->types[i]).text);
    }
    return BH_FAIL(err, BH_ERR_INPUT, "%s: %s%s", bh_signature_name(signature),
                   primitive->requirements[requirement].message, shapes.text);
}

static bh_status_t check_requirements(const bh_signature_t *signature, bh_error_t *err)
{
    const bh_primitive_t *primitive = signature->primitive;
    const bh_formula_scope_t scope = {.signature = signature};
    for (size_t i = 0; i < primitive->requirement_count; i++) {
        double holds = 0;
        BH_TRY(bh_scope_evaluate(&scope, primitive->requirements[i].condition, &holds, err));
        if (holds == 0)
            return refuse(signature, i, err);
    }
    return BH_OK;
}

static bh_status_t fill_values(bh_signature_t *signature, bh_error_t *err)
{
    const bh_primitive_t *primitive = signature->primitive;
    for (size_t i = primitive->first_option; i < primitive->value_count; i++) {
        bool varies = false;
        const bh_formula_scope_t scope = {.signature = signature, .varies = &varies};
        double value = signature->values[i];
        if (isnan(value) || signature->varying_values >> i & 1)
            BH_TRY(bh_scope_evaluate(&scope, primitive->values[i].formula, &value, err));
        signature->values[i] = value;
        signature->varying_values |= varies << i;
    }
    return BH_OK;
}

/* An axis that follows a list's length may be 0. */
static bh_status_t derive_axes(bh_signature_t *signature, size_t operand, bh_element_t element,
                               bh_error_t *err)
{
    const bh_parameter_t *output = signature->primitive->operands[operand];
    uint64_t extent[BH_MAX_DIMENSIONS];
    uint32_t empty_axes = 0;
    signature->varying_axes[operand] = output->is_list;
    for (size_t axis = 0; axis < output->axis_count; axis++) {
        bool varies = false;
        const bh_formula_scope_t scope = {.signature = signature, .varies = &varies};
        double length = 0;
        BH_TRY(bh_scope_evaluate(&scope, output->axes[axis], &length, err));
        if (length < 0 || length != floor(length))
            return BH_FAIL_AT(output->axes[axis]->position, err, "%g is no length", length);
        extent[axis] = (uint64_t)fmin(fmax(length, varies), 1e18);
        signature->varying_axes[operand] |= varies << axis;
        empty_axes |= (uint32_t)(length == 0) << axis;
    }
    if (bh_array_type_make(&signature->types[operand], element, output->axis_count, extent, err) !=
        BH_OK) {
        bh_error_prefix(err, "%s cannot make %s: ", bh_signature_name(signature), output->name);
        return BH_ERR_INPUT;
    }
    BH_FOR_EACH_BIT (axis, empty_axes)
        signature->types[operand].extent[axis] = 0;
    return BH_OK;
}

static bh_status_t derive_output(bh_signature_t *signature, size_t operand, bh_error_t *err)
{
    const bh_parameter_t *output = signature->primitive->operands[operand];
    bool varies = false;
    const bh_formula_scope_t scope = {.signature = signature, .varies = &varies};
    double element = BH_ELEMENT_INT32; /* Of a list's length, which has no formula. */
    BH_TRY(bh_scope_evaluate(&scope, output->element, &element, err));
    if (element < 0 || element >= BH_ELEMENT_TYPES || element != floor(element))
        return BH_FAIL_AT(output->element->position, err, "%g is no element type", element);
    if (varies)
        return BH_FAIL_AT(output->element->position, err,
                          "the type of %s cannot depend on a list's length", output->name);
    if (output->same_shape_as == BH_NO_OPERAND)
        return derive_axes(signature, operand, (bh_element_t)element, err);
    signature->types[operand] = signature->types[output->same_shape_as];
    signature->types[operand].element = (bh_element_t)element;
    signature->varying_axes[operand] = signature->varying_axes[output->same_shape_as];
    return BH_OK;
}

bh_status_t bh_signature_derive_outputs(bh_signature_t *signature, bh_error_t *err)
{
    for (size_t i = 0; i < signature->primitive->operand_count; i++)
        if (bh_primitive_writes(signature->primitive, i))
            BH_TRY(derive_output(signature, i, err));
    return BH_OK;
}

bh_status_t bh_signature_complete(bh_signature_t *signature, int *culprit, bh_error_t *err)
{
    for (size_t i = 0; i < signature->primitive->operand_count; i++) {
        if (bh_primitive_writes(signature->primitive, i))
            continue;
        *culprit = (int)i;
        BH_TRY(check_shape(signature, i, err));
        BH_TRY(check_element(signature, i, err));
    }
    *culprit = BH_NO_OPERAND;
    BH_TRY(fill_values(signature, err));
    BH_TRY(check_requirements(signature, err));
    return bh_signature_derive_outputs(signature, err);
}

void bh_signature_note_step(const bh_signature_t *signature, bh_error_t *err)
{
    if (!err || !signature->step_of)
        return;
    const size_t used = strlen(err->message);
    snprintf(err->message + used, sizeof err->message - used, "\n  in its step %s",
             signature->primitive->name);
}

bool bh_signature_reads_lists(const bh_signature_t *signature)
{
    for (size_t i = 0; i < signature->primitive->operand_count; i++)
        if (signature->varying_axes[i] && !bh_primitive_writes(signature->primitive, i))
            return true;
    return false;
}

bool bh_signature_equal(const bh_signature_t *a, const bh_signature_t *b)
{
    if (a->primitive != b->primitive || a->step_of != b->step_of ||
        memcmp(a->types, b->types, sizeof a->types) != 0 ||
        memcmp(a->varying_axes, b->varying_axes, sizeof a->varying_axes) != 0 ||
        a->varying_values != b->varying_values)
        return false;
    for (size_t i = 0; i < a->primitive->value_count; i++)
        if (a->values[i] != b->values[i] && !(isnan(a->values[i]) && isnan(b->values[i])))
            return false;
    return true;
}
