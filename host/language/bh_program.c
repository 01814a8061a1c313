#include "host/language/bh_program.h"

#include <stdlib.h>
#include <string.h>

#include "host/language/bh_expander.h"

static bh_status_t list_names(bh_program_t *program, bh_error_t *err)
{
    const bh_definition_t *top = &program->file->main;
    const char **input = program->inputs =
        BH_NEW(&program->arena, const char *, top->symbol_count + 1);
    const char **output = program->outputs =
        BH_NEW(&program->arena, const char *, top->symbol_count + 1);
    if (!input || !output)
        return BH_OUT_OF_MEMORY(err);
    for (size_t i = 0; i < top->symbol_count; i++) {
        const bh_symbol_t *symbol = top->symbols[i];
        if (!symbol->written)
            *input++ = symbol->name;
        else if (!symbol->owner)
            *output++ = symbol->name;
    }
    return BH_OK;
}

static bh_status_t load(bh_program_t *program, const char *path, const char *text, bh_error_t *err)
{
    BH_TRY(bh_parse_file(&program->file, &program->arena, path, text, err));
    BH_TRY(bh_resolve_file(program, program->file, err));
    if (!program->file->main.body.count)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "%s has no statement to run; add a call, such as Summing(X, total);", path);
    return list_names(program, err);
}

bh_status_t bh_program_load(bh_program_t **out, bh_kb_t *kb, const char *path, const char *text,
                            bh_error_t *err)
{
    bh_program_t *program = calloc(1, sizeof *program);
    if (!program)
        return BH_OUT_OF_MEMORY(err);
    program->kb = kb;
    const bh_status_t status = load(program, path, text, err);
    if (status == BH_OK)
        *out = program;
    else
        bh_program_destroy(program);
    return status;
}

void bh_program_destroy(bh_program_t *program)
{
    if (program)
        bh_arena_release(&program->arena);
    free(program);
}

const char *const *bh_program_inputs(const bh_program_t *program)
{
    return program->inputs;
}

const char *const *bh_program_outputs(const bh_program_t *program)
{
    return program->outputs;
}

static bh_status_t bind_input(bh_expander_t *expander, const bh_symbol_t *symbol,
                              const bh_bindings_t *bindings, bh_datum_t **out)
{
    const bh_binding_t *binding = NULL;
    for (size_t i = 0; i < bindings->input_count; i++)
        if (strcmp(bindings->inputs[i].name, symbol->name) == 0)
            binding = &bindings->inputs[i];
    if (!binding)
        return BH_FAIL_AT(symbol->position, expander->err,
                          "nothing writes '%s', so it is an input; give it with -i %s=FILE%s",
                          symbol->name, symbol->name,
                          bh_definition_hint(&expander->program->file->main, symbol->name).text);
    BH_TRY(bh_literal(expander, binding->number, out));
    const bh_array_t *array = binding->array;
    if (array)
        **out = (bh_datum_t){.name = symbol->name,
                             .type = array->type,
                             .input = array,
                             .is_known = bh_array_type_elements(&array->type) == 1,
                             .number = bh_array_value(array, 0)};
    return BH_OK;
}

static bh_status_t collect_result(bh_expander_t *expander, bh_frame_t *frame,
                                  const bh_symbol_t *symbol, const bh_bindings_t *bindings)
{
    bh_dataflow_t *dataflow = expander->dataflow;
    bh_arena_t *arena = &expander->program->arena;
    const bh_piece_t *piece = &frame->variables[symbol->slot].piece;
    const bh_datum_t *datum = piece->datum;
    bh_result_t result = {.name = symbol->name,
                          .printed = !symbol->read && datum && !datum->type.dimensions};
    for (size_t i = 0; i < bindings->output_count; i++)
        result.wanted |= strcmp(bindings->outputs[i], symbol->name) == 0;

    if (result.wanted || result.printed) {
        BH_TRY(bh_read_symbol(expander, frame, symbol, &result.datum));
        bh_result_t *slot = BH_APPEND(arena, dataflow->results, dataflow->result_count);
        if (!slot)
            return BH_OUT_OF_MEMORY(expander->err);
        *slot = result;
    } else if (!symbol->read && (datum || piece->count)) {
        const char **slot = BH_APPEND(arena, dataflow->unused, dataflow->unused_count);
        if (!slot)
            return BH_OUT_OF_MEMORY(expander->err);
        *slot = symbol->name;
    }
    return BH_OK;
}

bh_status_t bh_program_expand(bh_program_t *program, const bh_bindings_t *bindings,
                              bh_dataflow_t **out, bh_error_t *err)
{
    const bh_definition_t *top = &program->file->main;
    bh_expander_t expander = {
        .program = program, .dataflow = BH_NEW(&program->arena, bh_dataflow_t, 1), .err = err};
    if (!expander.dataflow)
        return BH_OUT_OF_MEMORY(err);
    expander.dataflow->path = program->file->source.path;

    bh_frame_t *frame;
    BH_TRY(bh_frame_create(&expander, &frame, top->slot_count));
    for (size_t i = 0; i < top->symbol_count; i++) {
        const bh_symbol_t *symbol = top->symbols[i];
        if (!symbol->written)
            BH_TRY(bind_input(&expander, symbol, bindings,
                              &frame->variables[symbol->slot].piece.datum));
    }
    BH_TRY(bh_expand_body(&expander, top->body, frame));
    for (size_t i = 0; i < top->symbol_count; i++)
        if (top->symbols[i]->written && !top->symbols[i]->owner)
            BH_TRY(collect_result(&expander, frame, top->symbols[i], bindings));
    *out = expander.dataflow;
    return BH_OK;
}
