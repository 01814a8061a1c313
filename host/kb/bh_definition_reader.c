/* Reads a primitive's definition: its parameters, its options and the conditions on a call. */
#include <string.h>

#include "host/common/bh_number.h"
#include "host/kb/bh_primitive_reader.h"

static bh_status_t check_new_name(const bh_reader_t *reader, const bh_yaml_t *node,
                                  const char *name)
{
    const bh_primitive_t *primitive = reader->primitive;
    if (!*name || name[bh_name_length(name, false)])
        return BH_YAML_FAIL(node, reader->err, "'%s' is no name; use letters, digits and _", name);
    bool taken = bh_primitive_operand(primitive, name) != BH_NO_OPERAND;
    for (size_t i = 0; i < primitive->value_count; i++)
        taken |= strcmp(primitive->values[i].name, name) == 0;
    if (taken)
        return BH_YAML_FAIL(node, reader->err, "the name '%s' is used twice; change one", name);
    return BH_OK;
}

static bh_status_t add_value(const bh_reader_t *reader, const bh_yaml_t *node,
                             bh_named_value_t value)
{
    bh_primitive_t *primitive = reader->primitive;
    BH_TRY(check_new_name(reader, node, value.name));
    if (primitive->value_count == BH_MAX_VALUES)
        return BH_YAML_FAIL(node, reader->err,
                            "a primitive may have at most %u scalars, options and lets together",
                            BH_MAX_VALUES);
    primitive->values[primitive->value_count++] = value;
    return BH_OK;
}

static bh_status_t read_axes(const bh_reader_t *reader, const bh_yaml_t *shape,
                             bh_parameter_t *parameter)
{
    BH_TRY(bh_yaml_check_kind(shape, BH_YAML_LIST, reader->err));
    if (shape->count > BH_MAX_DIMENSIONS)
        return BH_YAML_FAIL(shape, reader->err, "an array has at most %d axes", BH_MAX_DIMENSIONS);
    parameter->axis_count = (uint32_t)shape->count;
    for (size_t i = 0; i < shape->count; i++) {
        BH_TRY(bh_read_formula(reader, &shape->items[i], &parameter->axes[i]));
        uint64_t length;
        if (parameter->kind == BH_PARAMETER_INPUT && parameter->axes[i]->kind != BH_FORMULA_NAME &&
            !(bh_parse_count(shape->items[i].text, &length) && length && length <= BH_MAX_ELEMENTS))
            return BH_YAML_FAIL(shape, reader->err,
                                "an input's shape lists names or lengths, not '%s'; put conditions "
                                "on them under 'requires'",
                                shape->items[i].text);
    }
    return BH_OK;
}

static bh_status_t read_shape(const bh_reader_t *reader, const bh_yaml_t *node,
                              bh_parameter_t *parameter)
{
    const bh_yaml_t *shape = bh_yaml_find(node, "shape");
    if (!shape)
        return BH_YAML_FAIL(node, reader->err, "%s needs the key 'shape'", parameter->name);
    if (shape->kind != BH_YAML_TEXT)
        return read_axes(reader, shape, parameter);
    const bool is_input = parameter->kind == BH_PARAMETER_INPUT;
    parameter->any_shape = is_input && strcmp(shape->text, "any") == 0;
    if (parameter->any_shape)
        return BH_OK;
    BH_TRY(bh_read_operand(reader, shape, &parameter->same_shape_as));
    if (is_input && bh_primitive_writes(reader->primitive, (size_t)parameter->same_shape_as))
        return BH_YAML_FAIL(shape, reader->err, "an input cannot take its shape from an output");
    return BH_OK;
}

static bh_status_t read_elements(const bh_reader_t *reader, const bh_yaml_t *node,
                                 bh_parameter_t *parameter)
{
    const char *names[BH_ELEMENT_TYPES + 1] = {NULL};
    for (int element = 0; element < BH_ELEMENT_TYPES; element++)
        names[element] = bh_element_name((bh_element_t)element);
    const bh_yaml_t *types;
    BH_TRY(bh_yaml_require(&types, node, "types", BH_YAML_LIST, reader->err));
    for (size_t i = 0; i < types->count; i++) {
        int element = 0;
        BH_TRY(bh_yaml_choice(&types->items[i], names, &element, reader->err));
        parameter->elements |= 1U << element;
    }
    if (!parameter->elements)
        return BH_YAML_FAIL(types, reader->err, "%s must take at least one type", parameter->name);
    return BH_OK;
}

static bh_status_t read_flag(const bh_reader_t *reader, const bh_yaml_t *node, const char *key,
                             bool *out)
{
    static const char *const answers[] = {"false", "true", NULL};
    int answer = 0;
    BH_TRY(bh_yaml_choice(bh_yaml_find(node, key), answers, &answer, reader->err));
    *out = answer;
    return BH_OK;
}

static bh_status_t add_operand(const bh_reader_t *reader, const bh_yaml_t *node,
                               bh_parameter_t *parameter)
{
    bh_primitive_t *primitive = reader->primitive;
    BH_TRY(check_new_name(reader, node, parameter->name));
    if (primitive->operand_count == BH_MAX_OPERANDS)
        return BH_YAML_FAIL(node, reader->err, "a primitive may have at most %u arrays%s",
                            BH_MAX_OPERANDS,
                            parameter->length_of ? ", and a list's length counts as one" : "");
    parameter->slot = primitive->operand_count++;
    primitive->operands[parameter->slot] = parameter;
    return BH_OK;
}

static bh_status_t read_array(const bh_reader_t *reader, const bh_yaml_t *node,
                              bh_parameter_t *parameter)
{
    const bool is_input = parameter->kind == BH_PARAMETER_INPUT;
    const char *const keys[] = {"name",
                                "direction",
                                is_input ? "types" : "type",
                                "shape",
                                is_input ? "may_be_empty" : "list",
                                NULL};
    BH_TRY(bh_yaml_check_keys(node, keys, reader->err));
    BH_TRY(is_input ? read_elements(reader, node, parameter)
                    : bh_require_formula(reader, node, "type", &parameter->element));
    BH_TRY(read_shape(reader, node, parameter));
    BH_TRY(read_flag(reader, node, "may_be_empty", &parameter->may_be_empty));
    BH_TRY(read_flag(reader, node, "list", &parameter->is_list));
    if (parameter->is_list && !parameter->axis_count)
        return BH_YAML_FAIL(node, reader->err,
                            "a list's shape starts with the most rows that it may have, as in "
                            "'shape: [100, 2]'");
    const int model = parameter->same_shape_as;
    if (model != BH_NO_OPERAND && reader->primitive->operands[model]->is_list)
        return BH_YAML_FAIL(node, reader->err,
                            "%s cannot take its shape from a list that the same call makes; make "
                            "it a list too",
                            parameter->name);
    return add_operand(reader, node, parameter);
}

/* The scalar output in which the kernel says how many rows the list has. */
static bh_status_t add_length(const bh_reader_t *reader, const bh_yaml_t *node,
                              const bh_parameter_t *list)
{
    bh_parameter_t *length = BH_NEW(reader->arena, bh_parameter_t, 1);
    const char *name = bh_arena_format(reader->arena, "%s_length", list->name);
    if (!length || !name)
        return BH_OUT_OF_MEMORY(reader->err);
    *length = (bh_parameter_t){.name = name,
                               .kind = BH_PARAMETER_OUTPUT,
                               .same_shape_as = BH_NO_OPERAND,
                               .length_of = list};
    return add_operand(reader, node, length);
}

static bh_status_t read_scalar(const bh_reader_t *reader, const bh_yaml_t *node,
                               bh_parameter_t *parameter)
{
    static const char *const keys[] = {"name", "direction", "scalar", NULL};
    static const char *const kinds[] = {"real", "integer", NULL};
    BH_TRY(bh_yaml_check_keys(node, keys, reader->err));
    if (parameter->kind == BH_PARAMETER_OUTPUT)
        return BH_YAML_FAIL(node, reader->err, "a scalar result has a type and 'shape: []'");
    int is_integer;
    BH_TRY(bh_require_choice(reader, node, "scalar", kinds, &is_integer));
    parameter->kind = is_integer ? BH_PARAMETER_INTEGER : BH_PARAMETER_REAL;
    parameter->slot = reader->primitive->value_count;
    return add_value(reader, node,
                     (bh_named_value_t){.name = parameter->name, .is_real = !is_integer});
}

static bh_status_t read_parameter(const bh_reader_t *reader, const bh_yaml_t *node)
{
    static const char *const directions[] = {"in", "out", NULL};
    bh_primitive_t *primitive = reader->primitive;
    if (primitive->parameter_count == BH_MAX_PARAMETERS)
        return BH_YAML_FAIL(node, reader->err, "a primitive may have at most %d parameters",
                            BH_MAX_PARAMETERS);
    bh_parameter_t *parameter = &primitive->parameters[primitive->parameter_count++];
    parameter->same_shape_as = BH_NO_OPERAND;
    int is_output;
    BH_TRY(bh_require_text(reader, node, "name", &parameter->name));
    BH_TRY(bh_require_choice(reader, node, "direction", directions, &is_output));
    parameter->kind = is_output ? BH_PARAMETER_OUTPUT : BH_PARAMETER_INPUT;
    return bh_yaml_find(node, "scalar") ? read_scalar(reader, node, parameter)
                                        : read_array(reader, node, parameter);
}

static bh_status_t read_option(const bh_reader_t *reader, const bh_yaml_t *node)
{
    static const char *const keys[] = {"name", "default", "summary", NULL};
    BH_TRY(bh_yaml_check_keys(node, keys, reader->err));
    bh_named_value_t option = {.summary = ""};
    BH_TRY(bh_require_text(reader, node, "name", &option.name));
    BH_TRY(bh_require_formula(reader, node, "default", &option.formula));
    BH_TRY(bh_yaml_text(bh_yaml_find(node, "summary"), &option.summary, reader->err));
    return add_value(reader, node, option);
}

static bh_status_t read_let(const bh_reader_t *reader, const bh_yaml_t *node)
{
    bh_named_value_t let = {.name = node->key};
    BH_TRY(bh_read_formula(reader, node, &let.formula));
    return add_value(reader, node, let);
}

static bh_status_t read_requirement(const bh_reader_t *reader, const bh_yaml_t *node)
{
    static const char *const keys[] = {"that", "message", NULL};
    BH_TRY(bh_yaml_check_keys(node, keys, reader->err));
    bh_primitive_t *primitive = reader->primitive;
    bh_requirement_t *requirement =
        BH_APPEND(reader->arena, primitive->requirements, primitive->requirement_count);
    if (!requirement)
        return BH_OUT_OF_MEMORY(reader->err);
    BH_TRY(bh_require_formula(reader, node, "that", &requirement->condition));
    return bh_require_text(reader, node, "message", &requirement->message);
}

static bh_status_t read_failure(const bh_reader_t *reader, const bh_yaml_t *node)
{
    uint64_t status;
    if (!bh_parse_count(node->key, &status) || status == 0 || status > INT32_MAX)
        return BH_YAML_FAIL(node, reader->err,
                            "a failure's key is an exit status above 0, not '%s'", node->key);
    bh_primitive_t *primitive = reader->primitive;
    bh_failure_t *failure = BH_APPEND(reader->arena, primitive->failures, primitive->failure_count);
    if (!failure)
        return BH_OUT_OF_MEMORY(reader->err);
    failure->status = (uint32_t)status;
    return bh_yaml_text(node, &failure->message, reader->err);
}

/* The first operand that is an output, or the first that is an input. */
static int first_operand(const bh_primitive_t *primitive, bool output)
{
    for (size_t i = 0; i < primitive->operand_count; i++)
        if (bh_primitive_writes(primitive, i) == output)
            return (int)i;
    return BH_NO_OPERAND;
}

static bh_status_t read_parameters(const bh_reader_t *reader, const bh_yaml_t *root)
{
    bh_primitive_t *primitive = reader->primitive;
    const bh_yaml_t *parameters, *specialise = bh_yaml_find(root, "specialise");
    BH_TRY(bh_yaml_require(&parameters, root, "parameters", BH_YAML_LIST, reader->err));
    BH_TRY(bh_read_each(reader, parameters, BH_YAML_LIST, read_parameter));
    int specialised = first_operand(primitive, false);
    if (specialised == BH_NO_OPERAND || first_operand(primitive, true) == BH_NO_OPERAND)
        return BH_YAML_FAIL(parameters, reader->err,
                            "a primitive needs at least one input array and one output");
    primitive->is_compiled_once =
        specialise && specialise->kind == BH_YAML_TEXT && strcmp(specialise->text, "none") == 0;
    if (specialise && !primitive->is_compiled_once)
        BH_TRY(bh_read_operand(reader, specialise, &specialised));
    primitive->specialised = (size_t)specialised;
    for (size_t i = 0; i < primitive->parameter_count; i++)
        if (primitive->parameters[i].is_list)
            BH_TRY(add_length(reader, &parameters->items[i], &primitive->parameters[i]));
    return BH_OK;
}

bh_status_t bh_read_definition(const bh_reader_t *reader, const bh_yaml_t *root)
{
    bh_primitive_t *primitive = reader->primitive;
    BH_TRY(read_parameters(reader, root));
    primitive->first_option = primitive->value_count;
    BH_TRY(bh_read_each(reader, bh_yaml_find(root, "options"), BH_YAML_LIST, read_option));
    primitive->first_let = primitive->value_count;
    BH_TRY(bh_read_each(reader, bh_yaml_find(root, "let"), BH_YAML_MAP, read_let));
    BH_TRY(bh_read_each(reader, bh_yaml_find(root, "requires"), BH_YAML_LIST, read_requirement));
    return bh_read_each(reader, bh_yaml_find(root, "failures"), BH_YAML_MAP, read_failure);
}
