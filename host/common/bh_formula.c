#include "host/common/bh_formula.h"

#include <math.h>
#include <string.h>

#include "base/bh_bits.h"
#include "host/common/bh_names.h"

static const struct {
    const char *name;
    double (*of_one)(double);
    double (*of_two)(double, double); /* Folds two or more. */
} functions[] = {
    {"ceil", ceil, NULL}, {"floor", floor, NULL}, {"sqrt", sqrt, NULL},
    {"log2", log2, NULL}, {"min", NULL, fmin},    {"max", NULL, fmax},
};

typedef struct {
    bh_lookup_t *lookup;
    const void *scope;
    bh_error_t *err;
} evaluator_t;

static bh_status_t evaluate(const evaluator_t *evaluator, const bh_formula_t *node, double *out);

static bh_status_t evaluate_if(const evaluator_t *evaluator, const bh_formula_t *node, double *out)
{
    if (node->operand_count != 3)
        return BH_FAIL_AT(node->position, evaluator->err, "'if' takes a condition and two values");
    BH_TRY(evaluate(evaluator, &node->operands[0], out));
    return evaluate(evaluator, &node->operands[*out != 0 ? 1 : 2], out);
}

static bh_status_t evaluate_function(const evaluator_t *evaluator, const bh_formula_t *node,
                                     double *out)
{
    if (strcasecmp(node->name, "if") == 0)
        return evaluate_if(evaluator, node, out);
    size_t index = 0;
    while (index < BH_COUNT_OF(functions) && strcasecmp(functions[index].name, node->name) != 0)
        index++;
    if (index == BH_COUNT_OF(functions))
        return evaluator->lookup(evaluator->scope, node, out, evaluator->err);

    const bool takes_one = functions[index].of_one;
    if (takes_one != (node->operand_count == 1))
        return BH_FAIL_AT(node->position, evaluator->err, "'%s' takes %s", node->name,
                          takes_one ? "one number" : "two or more numbers");
    BH_TRY(evaluate(evaluator, &node->operands[0], out));
    if (takes_one)
        *out = functions[index].of_one(*out);
    for (size_t i = 1; i < node->operand_count; i++) {
        double next;
        BH_TRY(evaluate(evaluator, &node->operands[i], &next));
        *out = functions[index].of_two(*out, next);
    }
    return BH_OK;
}

static double operate(bh_formula_kind_t kind, double a, double b)
{
    switch (kind) {
    case BH_FORMULA_NOT: return a == 0;
    case BH_FORMULA_NEGATE: return -a;
    case BH_FORMULA_OR: return a != 0 || b != 0;
    case BH_FORMULA_AND: return a != 0 && b != 0;
    case BH_FORMULA_EQUAL: return a == b;
    case BH_FORMULA_UNEQUAL: return a != b;
    case BH_FORMULA_AT_MOST: return a <= b;
    case BH_FORMULA_AT_LEAST: return a >= b;
    case BH_FORMULA_LESS: return a < b;
    case BH_FORMULA_GREATER: return a > b;
    case BH_FORMULA_ADD: return a + b;
    case BH_FORMULA_SUBTRACT: return a - b;
    case BH_FORMULA_MULTIPLY: return a * b;
    case BH_FORMULA_DIVIDE: return a / b;
    case BH_FORMULA_REMAINDER: return fmod(a, b) + (fmod(a, b) * b < 0 ? b : 0);
    default: return pow(a, b);
    }
}

static bh_status_t evaluate_operator(const evaluator_t *evaluator, const bh_formula_t *node,
                                     double *out)
{
    double a, b = 0;
    BH_TRY(evaluate(evaluator, &node->operands[0], &a));
    const bool decided = node->kind == (a != 0 ? BH_FORMULA_OR : BH_FORMULA_AND);
    if (node->operand_count == 2 && !decided)
        BH_TRY(evaluate(evaluator, &node->operands[1], &b));
    *out = operate(node->kind, a, b);
    return BH_OK;
}

static bh_status_t evaluate(const evaluator_t *evaluator, const bh_formula_t *node, double *out)
{
    if (node->kind == BH_FORMULA_NUMBER)
        *out = node->number;
    else if (node->kind == BH_FORMULA_NAME)
        BH_TRY(evaluator->lookup(evaluator->scope, node, out, evaluator->err));
    else if (node->kind == BH_FORMULA_FUNCTION)
        BH_TRY(evaluate_function(evaluator, node, out));
    else
        BH_TRY(evaluate_operator(evaluator, node, out));
    if (!isfinite(*out))
        return BH_FAIL_AT(node->position, evaluator->err,
                          "this has no finite value; is there a division by zero?");
    return BH_OK;
}

bh_status_t bh_formula_evaluate(const bh_formula_t *formula, bh_lookup_t *lookup, const void *scope,
                                double *out, bh_error_t *err)
{
    const evaluator_t evaluator = {lookup, scope, err};
    return evaluate(&evaluator, formula, out);
}

bh_status_t bh_formula_array_function(const bh_formula_t *node, const char *const *names,
                                      int *index, bh_error_t *err)
{
    *index = bh_names_find(names, node->name);
    if (*index < 0) {
        bh_nearest_t nearest = {.wanted = node->name};
        for (size_t i = 0; names[i]; i++)
            bh_nearest_offer(&nearest, names[i]);
        for (size_t i = 0; i < BH_COUNT_OF(functions); i++)
            bh_nearest_offer(&nearest, functions[i].name);
        return BH_FAIL_AT(node->position, err, "there is no function '%s'%s", node->name,
                          bh_nearest_hint(&nearest).text);
    }
    if (node->operand_count != 1 || node->operands[0].kind != BH_FORMULA_NAME)
        return BH_FAIL_AT(node->position, err, "'%s' takes the name of one array", node->name);
    return BH_OK;
}
