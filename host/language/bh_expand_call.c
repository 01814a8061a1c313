/* Expands one call: a composite into its body, a primitive of the table into the dataflow. */
#include <math.h>
#include <string.h>

#include "host/language/bh_expander.h"
#include "host/language/bh_vectors.h"

/* A call of a primitive of the table, while it is being put together. */
typedef struct {
    bh_expander_t *expander;
    bh_instance_t instance;
    bh_signature_t signature;
    bh_call_t call;
    const bh_argument_t *arguments[BH_MAX_OPERANDS];
    uint8_t added_axes[BH_MAX_OPERANDS]; /* A bit for each that only the signature has. */
} draft_t;

static bh_status_t read_argument(draft_t *draft, const bh_argument_t *argument, bh_datum_t **out)
{
    BH_TRY(bh_frame_read(draft->expander, draft->instance.frame, &argument->value, out));
    if (draft->call.depth <= (*out)->depth)
        draft->call.depth = (*out)->depth + 1;
    return BH_OK;
}

static bh_status_t bind_array(draft_t *draft, const bh_argument_t *argument,
                              const bh_parameter_t *parameter)
{
    bh_datum_t *datum;
    BH_TRY(read_argument(draft, argument, &datum));
    if (datum->is_literal)
        return BH_FAIL_AT(argument->position, draft->expander->err,
                          "%s takes an array as %s, not the number %g",
                          draft->signature.primitive->name, parameter->name, datum->number);
    draft->call.operands[parameter->slot] = datum;
    draft->signature.types[parameter->slot] =
        parameter->axis_count == 2 ? bh_type_as_matrix(datum) : datum->type;
    draft->signature.varying_axes[parameter->slot] = datum->varying_axes;
    return BH_OK;
}

static bh_status_t bind_real(draft_t *draft, const bh_argument_t *argument,
                             const bh_parameter_t *parameter)
{
    bh_datum_t *datum;
    BH_TRY(read_argument(draft, argument, &datum));
    if (datum->varying_axes)
        return BH_FAIL_AT(argument->position, draft->expander->err,
                          "%s takes one real number as %s, but '%s' is a list",
                          draft->signature.primitive->name, parameter->name, datum->name);
    if (bh_array_type_elements(&datum->type) != 1 || datum->type.element == BH_ELEMENT_COMPLEX64)
        return BH_FAIL_AT(argument->position, draft->expander->err,
                          "%s takes one real number as %s, but this is %s",
                          draft->signature.primitive->name, parameter->name,
                          bh_array_type_describe(&datum->type).text);
    if (datum->is_known) {
        draft->signature.values[parameter->slot] = datum->number;
        return BH_OK;
    }
    if (!draft->call.scalars)
        draft->call.scalars = BH_NEW(&draft->expander->program->arena, bh_datum_t *, BH_MAX_VALUES);
    if (!draft->call.scalars)
        return BH_OUT_OF_MEMORY(draft->expander->err);
    draft->call.scalars[parameter->slot] = datum;
    return BH_OK;
}

static bh_status_t bind_integer(draft_t *draft, const bh_argument_t *argument, size_t slot)
{
    return bh_frame_integer(draft->expander, draft->instance.frame, &argument->value,
                            draft->signature.primitive->values[slot].name,
                            &draft->signature.values[slot]);
}

static bh_status_t bind_argument(draft_t *draft, const bh_argument_t *argument)
{
    if (argument->option)
        return bind_integer(draft, argument, argument->index);
    const bh_parameter_t *parameter = &draft->signature.primitive->parameters[argument->index];
    if (parameter->kind == BH_PARAMETER_INTEGER)
        return bind_integer(draft, argument, parameter->slot);
    if (parameter->kind == BH_PARAMETER_REAL)
        return bind_real(draft, argument, parameter);
    draft->arguments[parameter->slot] = argument;
    return argument->is_output ? BH_OK : bind_array(draft, argument, parameter);
}

/* The user's argument that became the step's operand, or else the user's call. */
static bh_position_t position_at_origin(const draft_t *draft, int operand)
{
    const bh_statement_t *origin = draft->expander->origin;
    for (size_t i = 0; operand != BH_NO_OPERAND && i < origin->argument_count; i++) {
        const bh_variable_t *given =
            &draft->expander->origin_frame->variables[origin->arguments[i].index];
        if (given->piece.datum == draft->call.operands[operand])
            return origin->arguments[i].position;
    }
    return origin->position;
}

static void locate_refusal(const draft_t *draft, int culprit)
{
    bh_error_t *err = draft->expander->err;
    const bh_position_t call = draft->instance.statement->position;
    /* A message of several lines already points at a formula of the knowledge base. */
    if (err && strchr(err->message, '\n')) {
        bh_position_note(call, "called from", err);
    } else if (draft->signature.step_of) {
        bh_position_locate(position_at_origin(draft, culprit), err);
        bh_signature_note_step(&draft->signature, err);
        draft->expander->located_at_origin = true;
    } else {
        bh_position_locate(culprit == BH_NO_OPERAND ? call : draft->arguments[culprit]->position,
                           err);
    }
}

static bh_status_t settle_signature(draft_t *draft)
{
    bh_expander_t *expander = draft->expander;
    bh_statement_t *statement = draft->instance.statement;
    int culprit;
    if (bh_signature_complete(&draft->signature, &culprit, expander->err) != BH_OK) {
        locate_refusal(draft, culprit);
        return BH_ERR_INPUT;
    }
    if (!statement->last_signature ||
        !bh_signature_equal(statement->last_signature, &draft->signature)) {
        bh_signature_t *copy = BH_NEW(&expander->program->arena, bh_signature_t, 1);
        if (!copy)
            return BH_OUT_OF_MEMORY(expander->err);
        *copy = draft->signature;
        statement->last_signature = copy;
    }
    draft->call.signature = statement->last_signature;
    return BH_OK;
}

static bh_status_t write_output(draft_t *draft, size_t operand)
{
    bh_datum_t *datum = BH_NEW(&draft->expander->program->arena, bh_datum_t, 1);
    if (!datum)
        return BH_OUT_OF_MEMORY(draft->expander->err);
    *datum =
        (bh_datum_t){.type = bh_without_added_axes(&draft->signature, draft->added_axes, operand),
                     .varying_axes = draft->signature.varying_axes[operand],
                     .depth = draft->call.depth};
    draft->call.operands[operand] = datum;
    const bh_parameter_t *list = draft->signature.primitive->operands[operand]->length_of;
    if (list) {
        datum->name = draft->call.operands[list->slot]->name;
        return BH_OK;
    }
    return bh_frame_write(draft->expander, draft->instance.frame, &draft->arguments[operand]->value,
                          datum);
}

static bh_status_t expand_primitive(bh_expander_t *expander, bh_instance_t instance)
{
    const bh_statement_t *statement = instance.statement;
    const bh_primitive_t *primitive = statement->primitive;
    bh_arena_t *arena = &expander->program->arena;
    draft_t draft = {.expander = expander, .instance = instance, .signature.primitive = primitive};
    if (statement != expander->origin)
        draft.signature.step_of = expander->origin->composite->name;
    draft.call = (bh_call_t){.operands = BH_NEW(arena, bh_datum_t *, primitive->operand_count),
                             .position = expander->origin->position,
                             .statement = statement->number};
    bh_call_t *call = BH_APPEND(arena, expander->dataflow->calls, expander->dataflow->call_count);
    if (!call || !draft.call.operands)
        return BH_OUT_OF_MEMORY(expander->err);
    for (size_t i = 0; i < BH_MAX_VALUES; i++)
        draft.signature.values[i] = NAN;

    for (size_t i = 0; i < statement->argument_count; i++)
        BH_TRY(bind_argument(&draft, &statement->arguments[i]));
    bh_vectors_to_matrices(&draft.signature, draft.added_axes);
    BH_TRY(settle_signature(&draft));
    for (size_t i = 0; i < primitive->operand_count; i++)
        if (bh_primitive_writes(primitive, i))
            BH_TRY(write_output(&draft, i));
    *call = draft.call;
    return BH_OK;
}

/* A definition's parameters have the first slots of its frame, in order. */
static bh_status_t pass_inputs(bh_expander_t *expander, bh_instance_t call, bh_frame_t *frame)
{
    const bh_definition_t *definition = call.statement->composite;
    for (size_t i = 0; i < definition->parameter_count; i++)
        if (definition->symbols[i]->kind == BH_SYMBOL_OPTION)
            BH_TRY(bh_literal(expander, definition->symbols[i]->preset->number,
                              &frame->variables[i].piece.datum));
    for (size_t i = 0; i < call.statement->argument_count; i++) {
        const bh_argument_t *argument = &call.statement->arguments[i];
        if (!argument->is_output)
            BH_TRY(bh_frame_read(expander, call.frame, &argument->value,
                                 &frame->variables[argument->index].piece.datum));
    }
    return BH_OK;
}

static bh_status_t expand_definition(bh_expander_t *expander, const bh_definition_t *definition,
                                     bh_frame_t *frame)
{
    BH_TRY(bh_expand_body(expander, definition->body, frame));
    bh_datum_t *whole;
    for (size_t i = 0; i < definition->parameter_count; i++)
        BH_TRY(bh_read_symbol(expander, frame, definition->symbols[i], &whole));
    return BH_OK;
}

static bh_status_t expand_composite(bh_expander_t *expander, bh_instance_t call)
{
    const bh_statement_t *statement = call.statement;
    if (expander->nesting == BH_MAX_NESTING)
        return BH_FAIL_AT(statement->position, expander->err,
                          "composites may nest at most %d deep; does %s call itself without end?",
                          BH_MAX_NESTING, statement->composite->name);
    bh_frame_t *frame;
    BH_TRY(bh_frame_create(expander, &frame, statement->composite->slot_count));
    BH_TRY(pass_inputs(expander, call, frame));

    if (statement == expander->origin)
        expander->origin_frame = frame;
    expander->nesting++;
    const bh_status_t status = expand_definition(expander, statement->composite, frame);
    if (--expander->nesting == 0 && status != BH_OK && !expander->located_at_origin)
        bh_position_note(statement->position, "called from", expander->err);
    BH_TRY(status);

    for (size_t i = 0; i < statement->argument_count; i++) {
        const bh_argument_t *argument = &statement->arguments[i];
        if (argument->is_output)
            BH_TRY(bh_frame_write(expander, call.frame, &argument->value,
                                  frame->variables[argument->index].piece.datum));
    }
    return BH_OK;
}

bh_status_t bh_expand_call(bh_expander_t *expander, bh_instance_t call)
{
    const bh_position_t position = call.statement->position;
    BH_TRY(bh_count_steps(expander, 1, position));
    if (position.source == &expander->program->file->source)
        expander->origin = call.statement;
    return call.statement->primitive ? expand_primitive(expander, call)
                                     : expand_composite(expander, call);
}
