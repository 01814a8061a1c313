/* Finds what each name in a definition stands for, and which loop has it afresh. */
#include <search.h>
#include <string.h>

#include "host/language/bh_syntax.h"

typedef struct {
    bh_definition_t *definition;
    void *by_name; /* A tsearch tree of the symbols. */
    bh_arena_t *arena;
    bh_error_t *err;
} resolver_t;

static int compare_names(const void *a, const void *b)
{
    return strcmp(((const bh_symbol_t *)a)->name, ((const bh_symbol_t *)b)->name);
}

static void leave_to_arena(void *symbol)
{
    (void)symbol;
}

static bool encloses(const bh_statement_t *loop, const bh_statement_t *statement)
{
    while (statement && statement->outer != loop)
        statement = statement->outer;
    return statement;
}

static bh_status_t add_parameters(resolver_t *resolver)
{
    for (size_t i = 0; i < resolver->definition->parameter_count; i++) {
        bh_symbol_t *symbol = resolver->definition->symbols[i];
        bh_symbol_t **found = (bh_symbol_t **)tsearch(symbol, &resolver->by_name, compare_names);
        if (!found)
            return BH_OUT_OF_MEMORY(resolver->err);
        if (*found != symbol)
            return BH_FAIL_AT(symbol->position, resolver->err,
                              "two parameters are called '%s'; rename one", symbol->name);
    }
    return BH_OK;
}

static bh_status_t find_or_add(resolver_t *resolver, bh_formula_t *name,
                               const bh_statement_t *statement)
{
    for (bh_statement_t *loop = statement->outer; loop; loop = loop->outer) {
        name->meaning = &loop->counter;
        if (strcmp(loop->counter.name, name->name) == 0)
            return BH_OK;
    }
    const bh_symbol_t fresh = {
        .name = name->name, .position = name->position, .owner = statement->outer};
    bh_symbol_t **found = (bh_symbol_t **)tfind(&fresh, &resolver->by_name, compare_names);
    if (found) {
        name->meaning = *found;
        return BH_OK;
    }
    bh_definition_t *definition = resolver->definition;
    bh_symbol_t **slot = BH_APPEND(resolver->arena, definition->symbols, definition->symbol_count);
    name->meaning = BH_NEW(resolver->arena, bh_symbol_t, 1);
    if (!slot || !name->meaning)
        return BH_OUT_OF_MEMORY(resolver->err);
    *name->meaning = fresh;
    *slot = name->meaning;
    return tsearch(*slot, &resolver->by_name, compare_names) ? BH_OK
                                                             : BH_OUT_OF_MEMORY(resolver->err);
}

/* Leaves each name's owner at the innermost loop around all its mentions. */
static bh_status_t resolve_formula(resolver_t *resolver, bh_formula_t *formula,
                                   const bh_statement_t *statement, bool is_output)
{
    for (size_t i = 0; i < formula->operand_count; i++)
        BH_TRY(resolve_formula(resolver, &formula->operands[i], statement, false));
    if (formula->kind != BH_FORMULA_NAME)
        return BH_OK;
    BH_TRY(find_or_add(resolver, formula, statement));
    bh_symbol_t *symbol = formula->meaning;
    if (is_output && symbol->kind != BH_SYMBOL_LOCAL && symbol->kind != BH_SYMBOL_OUT)
        return BH_FAIL_AT(formula->position, resolver->err,
                          "'%s' is %s, so it cannot be written; give the result another name",
                          symbol->name,
                          symbol->kind == BH_SYMBOL_COUNTER ? "a loop's counter" : "an input");
    symbol->written |= is_output;
    symbol->read |= !is_output;
    while (symbol->owner && !encloses(symbol->owner, statement))
        symbol->owner = symbol->owner->outer;
    return BH_OK;
}

static bh_status_t resolve_statements(resolver_t *resolver, bh_statements_t list)
{
    for (bh_statement_t *statement = list.items; list.count--; statement++) {
        for (size_t i = 0; i < statement->argument_count; i++) {
            bh_argument_t *argument = &statement->arguments[i];
            BH_TRY(resolve_formula(resolver, &argument->value, statement, argument->is_output));
        }
        if (!statement->is_loop)
            continue;
        statement->counter.owner = statement;
        statement->counter.slot = statement->slot_count++;
        BH_TRY(resolve_formula(resolver, &statement->first, statement, false));
        BH_TRY(resolve_formula(resolver, &statement->last, statement, false));
        BH_TRY(resolve_statements(resolver, statement->body));
    }
    return BH_OK;
}

static bool mentions(const bh_formula_t *formula, const bh_symbol_t *symbol)
{
    for (size_t i = 0; i < formula->operand_count; i++)
        if (mentions(&formula->operands[i], symbol))
            return true;
    return formula->meaning == symbol;
}

/* A name whose index is a loop's counter collects the iterations' results, so it outlives them.
 * Returns whether any owner moved. */
static bool widen_collectors(bh_statements_t list)
{
    bool moved = false;
    for (const bh_statement_t *statement = list.items; list.count--; statement++) {
        moved |= widen_collectors(statement->body);
        for (size_t i = 0; i < statement->argument_count; i++) {
            const bh_formula_t *target = &statement->arguments[i].value;
            bh_symbol_t *symbol = target->meaning;
            if (statement->arguments[i].is_output && symbol->owner &&
                mentions(target, &symbol->owner->counter)) {
                symbol->owner = symbol->owner->outer;
                moved = true;
            }
        }
    }
    return moved;
}

static bh_status_t check_symbol(const resolver_t *resolver, const bh_symbol_t *symbol)
{
    const bh_definition_t *definition = resolver->definition;
    if (symbol->written || !definition->name)
        return BH_OK;
    if (symbol->kind == BH_SYMBOL_OUT)
        return BH_FAIL_AT(symbol->position, resolver->err, "%s never writes its output '%s'",
                          definition->name, symbol->name);
    if (symbol->kind == BH_SYMBOL_LOCAL)
        return BH_FAIL_AT(symbol->position, resolver->err,
                          "'%s' is no parameter of %s, and nothing in it writes that name%s",
                          symbol->name, definition->name,
                          bh_definition_hint(definition, symbol->name).text);
    return BH_OK;
}

static bh_status_t resolve(resolver_t *resolver)
{
    bh_definition_t *definition = resolver->definition;
    BH_TRY(add_parameters(resolver));
    BH_TRY(resolve_statements(resolver, definition->body));
    while (widen_collectors(definition->body))
        continue;
    for (size_t i = 0; i < definition->symbol_count; i++) {
        bh_symbol_t *symbol = definition->symbols[i];
        BH_TRY(check_symbol(resolver, symbol));
        if (!symbol->read || !symbol->written)
            symbol->owner = NULL;
        symbol->slot = symbol->owner ? symbol->owner->slot_count++ : definition->slot_count++;
    }
    return BH_OK;
}

bh_status_t bh_resolve_names(bh_definition_t *definition, bh_arena_t *arena, bh_error_t *err)
{
    resolver_t resolver = {.definition = definition, .arena = arena, .err = err};
    const bh_status_t status = resolve(&resolver);
    tdestroy(resolver.by_name, leave_to_arena);
    return status;
}

bh_hint_t bh_definition_hint(const bh_definition_t *definition, const char *name)
{
    bh_nearest_t nearest = {.wanted = name};
    for (size_t i = 0; i < definition->symbol_count; i++)
        if (definition->symbols[i]->written || i < definition->parameter_count)
            bh_nearest_offer(&nearest, definition->symbols[i]->name);
    return bh_nearest_hint(&nearest);
}
