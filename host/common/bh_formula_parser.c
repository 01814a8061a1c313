/* Parses formulas by precedence climbing. */
#include <ctype.h>
#include <math.h>
#include <stdlib.h>

#include "base/bh_bits.h"
#include "host/common/bh_formula.h"

enum { MAX_HEIGHT = 200, MAX_NAME_LENGTH = 200 };

typedef enum { WEAKEST, OR, AND, NOT, COMPARISON, SUM, PRODUCT, SIGN, POWER } strength_t;

/* A token comes before those that it starts with. */
static const struct {
    const char *token;
    bh_formula_kind_t kind;
    strength_t strength;
} operators[] = {
    {"or", BH_FORMULA_OR, OR},
    {"and", BH_FORMULA_AND, AND},
    {"==", BH_FORMULA_EQUAL, COMPARISON},
    {"!=", BH_FORMULA_UNEQUAL, COMPARISON},
    {"<=", BH_FORMULA_AT_MOST, COMPARISON},
    {">=", BH_FORMULA_AT_LEAST, COMPARISON},
    {"<", BH_FORMULA_LESS, COMPARISON},
    {">", BH_FORMULA_GREATER, COMPARISON},
    {"+", BH_FORMULA_ADD, SUM},
    {"-", BH_FORMULA_SUBTRACT, SUM},
    {"*", BH_FORMULA_MULTIPLY, PRODUCT},
    {"/", BH_FORMULA_DIVIDE, PRODUCT},
    {"%", BH_FORMULA_REMAINDER, PRODUCT},
    {"^", BH_FORMULA_POWER, POWER},
};

typedef struct {
    bh_position_t *cursor;
    bh_arena_t *arena;
    unsigned depth;
    bh_error_t *err;
} parser_t;

static bh_status_t parse_stronger(parser_t *parser, bh_formula_t *out, strength_t than);

static bh_status_t too_deep(const parser_t *parser)
{
    return BH_FAIL_AT(*parser->cursor, parser->err,
                      "a formula may nest at most %d operations; simplify it", MAX_HEIGHT);
}

static bh_status_t add_operand(parser_t *parser, bh_formula_t *node, const bh_formula_t *operand)
{
    bh_formula_t *slot = BH_APPEND(parser->arena, node->operands, node->operand_count);
    if (!slot)
        return BH_OUT_OF_MEMORY(parser->err);
    *slot = *operand;
    if (node->height <= operand->height)
        node->height = operand->height + 1;
    return node->height > MAX_HEIGHT ? too_deep(parser) : BH_OK;
}

static bh_status_t parse_operand(parser_t *parser, bh_formula_t *node, strength_t stronger_than)
{
    bh_formula_t operand;
    BH_TRY(parse_stronger(parser, &operand, stronger_than));
    return add_operand(parser, node, &operand);
}

static bh_status_t parse_list(parser_t *parser, bh_formula_t *node, const char *closer)
{
    do
        BH_TRY(parse_operand(parser, node, WEAKEST));
    while (bh_accept(parser->cursor, ","));
    return bh_expect(parser->cursor, closer, "or ','", parser->err);
}

static bh_status_t parse_name(parser_t *parser, bh_formula_t *out, size_t length)
{
    if (length > MAX_NAME_LENGTH)
        return BH_FAIL_AT(out->position, parser->err, "a name may have at most %d characters",
                          MAX_NAME_LENGTH);
    out->name = bh_arena_copy(parser->arena, parser->cursor->at, length);
    if (!out->name)
        return BH_OUT_OF_MEMORY(parser->err);
    parser->cursor->at += length;
    if (bh_accept(parser->cursor, "(")) {
        out->kind = BH_FORMULA_FUNCTION;
        return parse_list(parser, out, ")");
    }
    out->kind = BH_FORMULA_NAME;
    while (bh_accept(parser->cursor, "["))
        BH_TRY(parse_list(parser, out, "]"));
    return BH_OK;
}

static bh_status_t parse_number(parser_t *parser, bh_formula_t *out)
{
    char *end;
    out->kind = BH_FORMULA_NUMBER;
    out->number = strtod(parser->cursor->at, &end);
    parser->cursor->at = end;
    if (!isfinite(out->number))
        return BH_FAIL_AT(out->position, parser->err, "this number is too large");
    return BH_OK;
}

static bh_status_t parse_term(parser_t *parser, bh_formula_t *out)
{
    bh_position_t *cursor = parser->cursor;
    const bh_position_t before = *cursor;
    bh_accept(cursor, "+");
    bh_skip_blanks(cursor);
    *out = (bh_formula_t){.position = *cursor};
    if (bh_accept(cursor, "(")) {
        BH_TRY(parse_stronger(parser, out, WEAKEST));
        return bh_expect(cursor, ")", "to close the bracket", parser->err);
    }
    if (bh_accept(cursor, "-")) {
        out->kind = BH_FORMULA_NEGATE;
        return parse_operand(parser, out, SIGN);
    }
    if (bh_accept(cursor, "not")) {
        out->kind = BH_FORMULA_NOT;
        return parse_operand(parser, out, NOT);
    }
    if (isdigit((unsigned char)cursor->at[cursor->at[0] == '.']))
        return parse_number(parser, out);
    const size_t length = bh_name_length(cursor->at, false);
    return length ? parse_name(parser, out, length)
                  : BH_UNEXPECTED(before, "a name or a number", parser->err);
}

/* The index of the operator that was stepped over, or -1. */
static int accept_operator(bh_position_t *cursor, strength_t stronger_than)
{
    for (size_t i = 0; i < BH_COUNT_OF(operators); i++)
        if (operators[i].strength > stronger_than && bh_accept(cursor, operators[i].token))
            return (int)i;
    return -1;
}

static bh_status_t parse_stronger(parser_t *parser, bh_formula_t *out, strength_t than)
{
    if (++parser->depth > MAX_HEIGHT)
        return too_deep(parser);
    BH_TRY(parse_term(parser, out));
    for (int found; (found = accept_operator(parser->cursor, than)) >= 0;) {
        const bh_formula_t left = *out;
        *out = (bh_formula_t){.kind = operators[found].kind, .position = left.position};
        BH_TRY(add_operand(parser, out, &left));
        /* Powers group from the right. */
        const strength_t strength = operators[found].strength;
        BH_TRY(parse_operand(parser, out, strength == POWER ? SIGN : strength));
    }
    parser->depth--;
    return BH_OK;
}

bh_status_t bh_formula_parse(bh_formula_t *out, bh_position_t *cursor, bh_arena_t *arena,
                             bh_error_t *err)
{
    parser_t parser = {.cursor = cursor, .arena = arena, .err = err};
    return parse_stronger(&parser, out, WEAKEST);
}
