/* Finds what each call calls, and matches its arguments with the parameters. */
#include <stdio.h>
#include <string.h>

#include "host/language/bh_syntax.h"

enum { MAX_FORMALS = 64 };

/* The parameters of either kind of primitive. */
typedef struct {
    const char *name;
    struct formal {
        const char *name;
        bh_symbol_kind_t kind;
        const bh_formula_t *preset;
        size_t index;
    } formals[MAX_FORMALS];
    size_t count;
} callee_t;

typedef struct {
    bh_program_t *program;
    const bh_file_t *file;
    bh_error_t *err;
} resolver_t;

static void describe_primitive(callee_t *callee, const bh_primitive_t *primitive)
{
    callee->name = primitive->name;
    for (size_t i = 0; i < primitive->parameter_count; i++) {
        const bh_parameter_t *parameter = &primitive->parameters[i];
        const bool is_output = parameter->kind == BH_PARAMETER_OUTPUT;
        callee->formals[callee->count++] =
            (struct formal){parameter->name, is_output ? BH_SYMBOL_OUT : BH_SYMBOL_IN, NULL, i};
    }
    for (size_t i = primitive->first_option; i < primitive->first_let; i++) {
        const bh_named_value_t *option = &primitive->values[i];
        callee->formals[callee->count++] =
            (struct formal){option->name, BH_SYMBOL_OPTION, option->formula, i};
    }
}

static bh_status_t describe_composite(callee_t *callee, const bh_definition_t *definition,
                                      bh_error_t *err)
{
    if (definition->parameter_count > MAX_FORMALS)
        return BH_FAIL_AT(definition->position, err, "a primitive may have at most %d parameters",
                          MAX_FORMALS);
    callee->name = definition->name;
    for (size_t i = 0; i < definition->parameter_count; i++) {
        const bh_symbol_t *symbol = definition->symbols[i];
        callee->formals[callee->count++] =
            (struct formal){symbol->name, symbol->kind, symbol->preset, i};
    }
    return BH_OK;
}

static bh_hint_t usage_of(const callee_t *callee)
{
    bh_hint_t usage = {""};
    FILE *stream = fmemopen(usage.text, sizeof usage.text - 1, "w");
    if (!stream)
        return usage;
    fprintf(stream, "%s(", callee->name);
    for (size_t i = 0; i < callee->count; i++) {
        const struct formal *formal = &callee->formals[i];
        fputs(i ? ", " : "", stream);
        if (formal->kind != BH_SYMBOL_OPTION)
            fprintf(stream, "%s %s", formal->kind == BH_SYMBOL_IN ? "in" : "out", formal->name);
        else if (formal->preset->kind == BH_FORMULA_NUMBER)
            fprintf(stream, "%s=%g", formal->name, formal->preset->number);
        else
            fprintf(stream, "%s=%s", formal->name, bh_formula_text(formal->preset));
    }
    fputc(')', stream);
    fclose(stream);
    return usage;
}

static bh_status_t match_option(const callee_t *callee, const bh_statement_t *call,
                                bh_argument_t *argument, bh_error_t *err)
{
    for (const bh_argument_t *other = call->arguments; other < argument; other++)
        if (other->option && strcasecmp(other->option, argument->option) == 0)
            return BH_FAIL_AT(argument->position, err, "the option '%s' is given twice",
                              argument->option);
    bh_nearest_t nearest = {.wanted = argument->option};
    bool is_parameter = false;
    for (size_t i = 0; i < callee->count; i++) {
        const struct formal *formal = &callee->formals[i];
        const bool is_named = strcasecmp(formal->name, argument->option) == 0;
        if (formal->kind != BH_SYMBOL_OPTION) {
            is_parameter |= is_named;
            continue;
        }
        argument->index = formal->index;
        if (is_named)
            return BH_OK;
        bh_nearest_offer(&nearest, formal->name);
    }
    if (is_parameter)
        return BH_FAIL_AT(argument->position, err,
                          "only options are given by name; put this in its place in %s, without "
                          "'%s='",
                          usage_of(callee).text, argument->option);
    return BH_FAIL_AT(argument->position, err, "%s has no option '%s'%s", usage_of(callee).text,
                      argument->option, bh_nearest_hint(&nearest).text);
}

static bh_status_t check_argument_count(const callee_t *callee, const bh_statement_t *call,
                                        bh_error_t *err)
{
    size_t wanted = 0, given = 0;
    for (size_t i = 0; i < callee->count; i++)
        wanted += callee->formals[i].kind != BH_SYMBOL_OPTION;
    for (size_t i = 0; i < call->argument_count; i++)
        given += !call->arguments[i].option;
    if (given == wanted)
        return BH_OK;
    return BH_FAIL_AT(call->position, err, "%s takes %zu arguments%s, not %zu; call it as %s",
                      callee->name, wanted, wanted < callee->count ? " besides its options" : "",
                      given, usage_of(callee).text);
}

static bh_status_t match_arguments(const callee_t *callee, bh_statement_t *call, bh_error_t *err)
{
    for (size_t i = 0; i < call->argument_count; i++)
        if (call->arguments[i].option)
            BH_TRY(match_option(callee, call, &call->arguments[i], err));
    BH_TRY(check_argument_count(callee, call, err));

    bh_argument_t *argument = call->arguments;
    for (size_t i = 0; i < callee->count; i++) {
        const struct formal *formal = &callee->formals[i];
        if (formal->kind == BH_SYMBOL_OPTION)
            continue;
        while (argument->option)
            argument++;
        argument->index = formal->index;
        argument->is_output = formal->kind == BH_SYMBOL_OUT;
        if (argument->is_output && argument->value.kind != BH_FORMULA_NAME)
            return BH_FAIL_AT(argument->position, err,
                              "%s writes this argument, so it must be a name (of letters, digits "
                              "and _); call it as %s",
                              callee->name, usage_of(callee).text);
        argument++;
    }
    return BH_OK;
}

static bh_status_t find_entry_point(const bh_definition_t **out, const bh_file_t *library,
                                    const bh_primitive_t *primitive, bh_error_t *err)
{
    if (library->main.body.count)
        return BH_FAIL_AT(library->main.body.items[0].position, err,
                          "a file of the knowledge base may hold only definitions");
    *out = bh_file_find(library, primitive->name);
    if (!*out)
        return BH_FAIL(err, BH_ERR_INPUT, "%s must define 'primitive %s(...)'",
                       primitive->composite, primitive->name);
    return BH_OK;
}

static bh_status_t load_library(const resolver_t *resolver, const bh_primitive_t *primitive,
                                const bh_definition_t **out)
{
    bh_program_t *program = resolver->program;
    bh_file_t *library = program->libraries;
    while (library && strcmp(library->source.path, primitive->composite) != 0)
        library = library->next;
    if (!library) {
        BH_TRY(bh_parse_file(&library, &program->arena, primitive->composite, NULL, resolver->err));
        library->next = program->libraries;
        program->libraries = library;
        BH_TRY(bh_resolve_file(program, library, resolver->err));
    }
    return find_entry_point(out, library, primitive, resolver->err);
}

static bh_status_t explain_unknown(const resolver_t *resolver, const bh_statement_t *call)
{
    bh_nearest_t nearest = {.wanted = call->callee};
    for (size_t i = 0; i < resolver->file->definition_count; i++)
        bh_nearest_offer(&nearest, resolver->file->definitions[i].name);
    bh_kb_offer_names(resolver->program->kb, &nearest);
    return BH_FAIL_AT(call->position, resolver->err, "there is no primitive '%s'%s", call->callee,
                      nearest.best ? bh_nearest_hint(&nearest).text
                                   : "; 'banyan kb list' shows those that there are");
}

static bh_status_t resolve_call(const resolver_t *resolver, bh_statement_t *call)
{
    call->number = resolver->program->statement_count++;
    call->composite = bh_file_find(resolver->file, call->callee);
    if (!call->composite) {
        const bh_primitive_t *primitive;
        BH_TRY(bh_kb_find(resolver->program->kb, call->callee, &primitive, resolver->err));
        if (!primitive)
            return explain_unknown(resolver, call);
        if (primitive->composite)
            BH_TRY(load_library(resolver, primitive, &call->composite));
        else
            call->primitive = primitive;
    }
    callee_t callee = {0};
    if (call->primitive)
        describe_primitive(&callee, call->primitive);
    else
        BH_TRY(describe_composite(&callee, call->composite, resolver->err));
    return match_arguments(&callee, call, resolver->err);
}

static bh_status_t resolve_statements(const resolver_t *resolver, bh_statements_t list,
                                      bh_statement_t *outer)
{
    for (size_t i = 0; i < list.count; i++) {
        bh_statement_t *statement = &list.items[i];
        statement->outer = outer;
        BH_TRY(statement->is_loop ? resolve_statements(resolver, statement->body, statement)
                                  : resolve_call(resolver, statement));
    }
    return BH_OK;
}

bh_status_t bh_resolve_file(bh_program_t *program, bh_file_t *file, bh_error_t *err)
{
    const resolver_t resolver = {program, file, err};
    for (size_t i = 0; i <= file->definition_count; i++) {
        bh_definition_t *definition =
            i < file->definition_count ? &file->definitions[i] : &file->main;
        BH_TRY(resolve_statements(&resolver, definition->body, NULL));
        BH_TRY(bh_resolve_names(definition, &program->arena, err));
    }
    return BH_OK;
}

static bh_status_t describe_library(callee_t *callee, bh_arena_t *arena,
                                    const bh_primitive_t *primitive, bh_error_t *err)
{
    bh_file_t *library;
    const bh_definition_t *definition;
    BH_TRY(bh_parse_file(&library, arena, primitive->composite, NULL, err));
    BH_TRY(find_entry_point(&definition, library, primitive, err));
    return describe_composite(callee, definition, err);
}

bh_status_t bh_primitive_usage(bh_hint_t *out, const bh_primitive_t *primitive, bh_error_t *err)
{
    bh_arena_t arena = {0};
    callee_t callee = {0};
    bh_status_t status = BH_OK;
    if (primitive->composite)
        status = describe_library(&callee, &arena, primitive, err);
    else
        describe_primitive(&callee, primitive);
    if (status == BH_OK)
        *out = usage_of(&callee);
    bh_arena_release(&arena);
    return status;
}
