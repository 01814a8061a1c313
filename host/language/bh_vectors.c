#include "host/language/bh_vectors.h"

#include <string.h>

/* A bit for each of the parameter's axes that is the same name as `axis`. */
static uint32_t axes_like(const bh_parameter_t *parameter, const bh_formula_t *axis)
{
    uint32_t found = 0;
    for (size_t i = 0; axis->kind == BH_FORMULA_NAME && i < parameter->axis_count; i++)
        if (parameter->axes[i]->kind == BH_FORMULA_NAME &&
            strcmp(parameter->axes[i]->name, axis->name) == 0)
            found |= 1U << i;
    return found;
}

static bool is_shared(const bh_primitive_t *primitive, size_t input, size_t axis)
{
    for (size_t i = 0; i < primitive->operand_count; i++)
        if (i != input && !bh_primitive_writes(primitive, i) &&
            axes_like(primitive->operands[i], primitive->operands[input]->axes[axis]))
            return true;
    return false;
}

void bh_vectors_to_matrices(bh_signature_t *signature, uint8_t added[BH_MAX_OPERANDS])
{
    const bh_primitive_t *primitive = signature->primitive;
    /* A call on lists takes its types from the arrays again when their lengths are known. */
    if (bh_signature_reads_lists(signature))
        return;
    for (size_t i = 0; i < primitive->operand_count; i++) {
        bh_array_type_t *type = &signature->types[i];
        if (bh_primitive_writes(primitive, i) || primitive->operands[i]->axis_count != 2 ||
            type->dimensions != 1 || is_shared(primitive, i, 0) == is_shared(primitive, i, 1))
            continue;
        const uint32_t length = type->extent[0], gained = is_shared(primitive, i, 0);
        *type = (bh_array_type_t){type->element, 2, {length, length}};
        type->extent[gained] = 1;
        added[i] = (uint8_t)(1U << gained);
    }
}

static bool is_added(const bh_primitive_t *primitive, const uint8_t *added, size_t operand,
                     size_t axis)
{
    const bh_parameter_t *parameter = primitive->operands[operand];
    if (parameter->same_shape_as != BH_NO_OPERAND)
        return is_added(primitive, added, (size_t)parameter->same_shape_as, axis);
    for (size_t i = 0; axis < parameter->axis_count && i < primitive->operand_count; i++)
        if (added[i] & axes_like(primitive->operands[i], parameter->axes[axis]))
            return true;
    return false;
}

bh_array_type_t bh_without_added_axes(const bh_signature_t *signature,
                                      const uint8_t added[BH_MAX_OPERANDS], size_t output)
{
    const bh_array_type_t *whole = &signature->types[output];
    if (signature->varying_axes[output])
        return *whole;
    bh_array_type_t type = {.element = whole->element};
    for (size_t axis = 0; axis < whole->dimensions; axis++)
        if (!is_added(signature->primitive, added, output, axis))
            type.extent[type.dimensions++] = whole->extent[axis];
    return type;
}
