#include "host/calibrate/bh_formula_text.h"

static const char *const SIGNS[] = {
    [BH_FORMULA_NOT] = "not ",   [BH_FORMULA_NEGATE] = "-",    [BH_FORMULA_OR] = "or",
    [BH_FORMULA_AND] = "and",    [BH_FORMULA_EQUAL] = "==",    [BH_FORMULA_UNEQUAL] = "!=",
    [BH_FORMULA_AT_MOST] = "<=", [BH_FORMULA_AT_LEAST] = ">=", [BH_FORMULA_LESS] = "<",
    [BH_FORMULA_GREATER] = ">",  [BH_FORMULA_ADD] = "+",       [BH_FORMULA_SUBTRACT] = "-",
    [BH_FORMULA_MULTIPLY] = "*", [BH_FORMULA_DIVIDE] = "/",    [BH_FORMULA_REMAINDER] = "%",
    [BH_FORMULA_POWER] = "^"};

static const char *bare_text(bh_arena_t *arena, const bh_formula_t *formula);

static const char *call_text(bh_arena_t *arena, const bh_formula_t *call)
{
    const char *text = bh_arena_format(arena, "%s(", call->name);
    for (size_t i = 0; text && i < call->operand_count; i++) {
        const char *argument = bare_text(arena, &call->operands[i]);
        text = argument ? bh_arena_format(arena, "%s%s%s", text, i ? ", " : "", argument) : NULL;
    }
    return text ? bh_arena_format(arena, "%s)", text) : NULL;
}

static const char *bare_text(bh_arena_t *arena, const bh_formula_t *formula)
{
    switch (formula->kind) {
    case BH_FORMULA_NUMBER: return bh_arena_format(arena, "%.15g", formula->number);
    case BH_FORMULA_NAME: return formula->name;
    case BH_FORMULA_FUNCTION: return call_text(arena, formula);
    default: break;
    }
    const char *sign = SIGNS[formula->kind];
    const char *first = bh_formula_operand_text(arena, &formula->operands[0]);
    if (formula->operand_count == 1)
        return first ? bh_arena_format(arena, "%s%s", sign, first) : NULL;
    const char *second = bh_formula_operand_text(arena, &formula->operands[1]);
    return first && second ? bh_arena_format(arena, "%s %s %s", first, sign, second) : NULL;
}

const char *bh_formula_operand_text(bh_arena_t *arena, const bh_formula_t *formula)
{
    const char *text = bare_text(arena, formula);
    const bool is_operation = formula->kind > BH_FORMULA_FUNCTION;
    return text && is_operation ? bh_arena_format(arena, "(%s)", text) : text;
}
