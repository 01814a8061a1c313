/* Parses a program by recursive descent. */
#include <stdlib.h>
#include <string.h>

#include "host/files/bh_input_file.h"
#include "host/language/bh_syntax.h"

typedef struct {
    bh_position_t cursor;
    bh_arena_t *arena;
    unsigned depth;
    bh_error_t *err;
} parser_t;

static bh_status_t parse_statement(parser_t *parser, bh_statements_t *list);

static bh_position_t here(parser_t *parser)
{
    bh_skip_blanks(&parser->cursor);
    return parser->cursor;
}

static bh_status_t parse_name(parser_t *parser, bool with_hyphens, const char *what,
                              const char **out)
{
    const bh_position_t start = here(parser);
    const size_t length = bh_name_length(start.at, with_hyphens);
    if (!length)
        return BH_UNEXPECTED(start, what, parser->err);
    *out = bh_arena_copy(parser->arena, start.at, length);
    parser->cursor.at += length;
    return *out ? BH_OK : BH_OUT_OF_MEMORY(parser->err);
}

static bh_status_t parse_primitive_name(parser_t *parser, const char *what, const char **out)
{
    const bh_position_t start = here(parser);
    BH_TRY(parse_name(parser, true, what, out));
    return bh_is_keyword(*out) ? BH_UNEXPECTED(start, what, parser->err) : BH_OK;
}

static bh_status_t parse_formula(parser_t *parser, bh_formula_t *out)
{
    return bh_formula_parse(out, &parser->cursor, parser->arena, parser->err);
}

static bh_status_t expect(parser_t *parser, const char *token, const char *context)
{
    return bh_expect(&parser->cursor, token, context, parser->err);
}

static bool option_comes_next(parser_t *parser)
{
    bh_position_t ahead = here(parser);
    const size_t length = bh_name_length(ahead.at, false);
    ahead.at += length;
    return length && !bh_accept(&ahead, "==") && bh_accept(&ahead, "=");
}

static bh_status_t parse_argument(parser_t *parser, bh_statement_t *call)
{
    bh_argument_t *argument = BH_APPEND(parser->arena, call->arguments, call->argument_count);
    if (!argument)
        return BH_OUT_OF_MEMORY(parser->err);
    argument->position = here(parser);
    if (option_comes_next(parser)) {
        BH_TRY(parse_name(parser, false, "an option", &argument->option));
        BH_TRY(expect(parser, "=", "after the option"));
    }
    return parse_formula(parser, &argument->value);
}

static bh_status_t parse_call(parser_t *parser, bh_statement_t *call)
{
    BH_TRY(parse_primitive_name(parser, "a statement", &call->callee));
    BH_TRY(expect(parser, "(", "after the primitive's name"));
    if (!bh_accept(&parser->cursor, ")")) {
        do
            BH_TRY(parse_argument(parser, call));
        while (bh_accept(&parser->cursor, ","));
        BH_TRY(expect(parser, ")", "or ',' after the argument"));
    }
    return expect(parser, ";", "after the call");
}

static bh_status_t parse_loop(parser_t *parser, bh_statement_t *loop)
{
    loop->is_loop = true;
    loop->counter = (bh_symbol_t){.position = here(parser), .kind = BH_SYMBOL_COUNTER};
    BH_TRY(parse_name(parser, false, "the loop's counter", &loop->counter.name));
    BH_TRY(expect(parser, ":=", "after the loop's counter"));
    BH_TRY(parse_formula(parser, &loop->first));
    BH_TRY(expect(parser, "to", "after the first value"));
    BH_TRY(parse_formula(parser, &loop->last));
    BH_TRY(expect(parser, "do", "after the last value"));
    return parse_statement(parser, &loop->body);
}

/* After `begin`. A block only groups, so its statements join the list around it. */
static bh_status_t parse_block(parser_t *parser, bh_statements_t *list, bh_position_t begin)
{
    while (!bh_accept(&parser->cursor, "end")) {
        if (!*here(parser).at)
            return BH_FAIL_AT(begin, parser->err, "this 'begin' has no 'end'");
        BH_TRY(parse_statement(parser, list));
    }
    bh_accept(&parser->cursor, ";");
    return BH_OK;
}

static bh_status_t parse_statement(parser_t *parser, bh_statements_t *list)
{
    const bh_position_t start = here(parser);
    if (++parser->depth > BH_MAX_NESTING)
        return BH_FAIL_AT(start, parser->err, "loops and blocks may nest at most %d deep",
                          BH_MAX_NESTING);
    const bool hyphenated = bh_name_length(start.at, true) != bh_name_length(start.at, false);
    if (!hyphenated && bh_accept(&parser->cursor, "begin")) {
        BH_TRY(parse_block(parser, list, start));
    } else {
        bh_statement_t *statement = BH_APPEND(parser->arena, list->items, list->count);
        if (!statement)
            return BH_OUT_OF_MEMORY(parser->err);
        statement->position = start;
        const bool is_loop = !hyphenated && bh_accept(&parser->cursor, "for");
        BH_TRY(is_loop ? parse_loop(parser, statement) : parse_call(parser, statement));
    }
    parser->depth--;
    return BH_OK;
}

static bh_status_t parse_default(parser_t *parser, bh_symbol_t *option)
{
    bh_formula_t *preset = BH_NEW(parser->arena, bh_formula_t, 1);
    if (!preset)
        return BH_OUT_OF_MEMORY(parser->err);
    BH_TRY(expect(parser, "=", "after the option"));
    BH_TRY(parse_formula(parser, preset));
    if (preset->kind == BH_FORMULA_NEGATE && preset->operands[0].kind == BH_FORMULA_NUMBER)
        *preset = (bh_formula_t){.kind = BH_FORMULA_NUMBER, .number = -preset->operands[0].number};
    if (preset->kind != BH_FORMULA_NUMBER)
        return BH_FAIL_AT(preset->position, parser->err, "an option's default must be a number");
    option->preset = preset;
    return BH_OK;
}

static bh_status_t parse_parameter(parser_t *parser, bh_definition_t *definition)
{
    bh_symbol_t *symbol = BH_NEW(parser->arena, bh_symbol_t, 1);
    bh_symbol_t **slot = BH_APPEND(parser->arena, definition->symbols, definition->symbol_count);
    if (!symbol || !slot)
        return BH_OUT_OF_MEMORY(parser->err);
    *slot = symbol;
    definition->parameter_count++;
    if (option_comes_next(parser))
        symbol->kind = BH_SYMBOL_OPTION;
    else if (bh_accept(&parser->cursor, "in"))
        symbol->kind = BH_SYMBOL_IN;
    else if (bh_accept(&parser->cursor, "out"))
        symbol->kind = BH_SYMBOL_OUT;
    else
        return BH_UNEXPECTED(parser->cursor, "'in NAME', 'out NAME' or 'NAME=DEFAULT'",
                             parser->err);
    symbol->position = here(parser);
    BH_TRY(parse_name(parser, false, "the parameter's name", &symbol->name));
    return symbol->kind == BH_SYMBOL_OPTION ? parse_default(parser, symbol) : BH_OK;
}

static bh_status_t parse_definition(parser_t *parser, bh_file_t *file)
{
    const bh_position_t start = here(parser);
    const char *name;
    BH_TRY(parse_primitive_name(parser, "the new primitive's name", &name));
    const bh_definition_t *earlier = bh_file_find(file, name);
    if (earlier)
        return BH_FAIL_AT(start, parser->err, "%s is already defined on line %u; rename one", name,
                          bh_position_line(earlier->position));
    bh_definition_t *definition =
        BH_APPEND(parser->arena, file->definitions, file->definition_count);
    if (!definition)
        return BH_OUT_OF_MEMORY(parser->err);
    *definition = (bh_definition_t){.name = name, .position = start};

    BH_TRY(expect(parser, "(", "after the primitive's name"));
    do
        BH_TRY(parse_parameter(parser, definition));
    while (bh_accept(&parser->cursor, ","));
    BH_TRY(expect(parser, ")", "or ',' after the parameter"));
    bh_accept(&parser->cursor, ";");
    const bh_position_t begin = here(parser);
    BH_TRY(expect(parser, "begin", "before the primitive's statements"));
    return parse_block(parser, &definition->body, begin);
}

static bh_status_t copy_text(bh_source_t *source, bh_arena_t *arena, const char *text,
                             bh_error_t *err)
{
    bh_content_t content = {0};
    if (!text)
        BH_TRY(bh_text_file_read(&content, source->path, BH_MAX_PROGRAM_BYTES, err));
    source->text = bh_arena_format(arena, "%s", text ? text : content.data);
    free(content.data);
    return source->text ? BH_OK : BH_OUT_OF_MEMORY(err);
}

bh_status_t bh_parse_file(bh_file_t **out, bh_arena_t *arena, const char *path, const char *text,
                          bh_error_t *err)
{
    bh_file_t *file = BH_NEW(arena, bh_file_t, 1);
    if (!file)
        return BH_OUT_OF_MEMORY(err);
    file->source.path = bh_arena_format(arena, "%s", path);
    if (!file->source.path)
        return BH_OUT_OF_MEMORY(err);
    BH_TRY(copy_text(&file->source, arena, text, err));

    parser_t parser = {.cursor = {&file->source, file->source.text}, .arena = arena, .err = err};
    while (*here(&parser).at) {
        if (bh_accept(&parser.cursor, "primitive"))
            BH_TRY(parse_definition(&parser, file));
        else
            BH_TRY(parse_statement(&parser, &file->main.body));
    }
    *out = file;
    return BH_OK;
}

const bh_definition_t *bh_file_find(const bh_file_t *file, const char *name)
{
    for (size_t i = 0; i < file->definition_count; i++)
        if (strcasecmp(file->definitions[i].name, name) == 0)
            return &file->definitions[i];
    return NULL;
}
