/* Unrolls loops. A statement that reads what is not yet written waits, and is tried again. */
#include "host/language/bh_expander.h"

typedef struct {
    bh_instance_t *items;
    size_t count;
} waiting_t;

static bh_status_t expand_list(bh_expander_t *expander, bh_statements_t list, bh_frame_t *frame,
                               waiting_t *waiting);

static bh_status_t check_steps(const bh_expander_t *expander, double steps, bh_position_t position)
{
    if (steps > (double)(BH_MAX_STEPS - expander->steps))
        return BH_FAIL_AT(position, expander->err,
                          "a program may unroll to at most %d calls and iterations; use a "
                          "primitive that takes whole arrays",
                          BH_MAX_STEPS);
    return BH_OK;
}

bh_status_t bh_count_steps(bh_expander_t *expander, double steps, bh_position_t position)
{
    BH_TRY(check_steps(expander, steps, position));
    expander->steps += (size_t)steps;
    return BH_OK;
}

static void count_writers(const bh_statement_t *statement, const bh_frame_t *frame, int change)
{
    for (size_t i = 0; i < statement->body.count; i++)
        count_writers(&statement->body.items[i], frame, change);
    for (size_t i = 0; i < statement->argument_count; i++) {
        const bh_argument_t *argument = &statement->arguments[i];
        bh_variable_t *variable =
            argument->is_output ? bh_frame_variable(frame, argument->value.meaning) : NULL;
        if (variable)
            variable->writers += (size_t)change;
    }
}

/* Whether the formula has one value in all of the loop's iterations, for given inner counters. */
static bool ignores_iteration(const bh_formula_t *formula, const bh_statement_t *loop)
{
    for (size_t i = 0; i < formula->operand_count; i++)
        if (!ignores_iteration(&formula->operands[i], loop))
            return false;
    const bh_symbol_t *symbol = formula->meaning;
    return !symbol || !symbol->owner ||
           (symbol->kind == BH_SYMBOL_COUNTER && symbol != &loop->counter);
}

/* Whether each of the loop's iterations takes the same number of steps in `list`. */
static bool is_regular(bh_statements_t list, const bh_statement_t *loop)
{
    for (const bh_statement_t *statement = list.items; list.count--; statement++)
        if (statement->composite || !ignores_iteration(&statement->first, loop) ||
            !ignores_iteration(&statement->last, loop) || !is_regular(statement->body, loop))
            return false;
    return true;
}

static bh_status_t expand_iteration(bh_expander_t *expander, bh_instance_t instance, double counter,
                                    waiting_t *waiting)
{
    const bh_statement_t *loop = instance.statement;
    bh_frame_t *frame;
    BH_TRY(bh_frame_create(expander, &frame, loop->slot_count));
    frame->outer = instance.frame;
    frame->loop = loop;
    BH_TRY(bh_literal(expander, counter, &frame->variables[loop->counter.slot].piece.datum));
    return expand_list(expander, loop->body, frame, waiting);
}

static bh_status_t expand_loop(bh_expander_t *expander, bh_instance_t instance, waiting_t *waiting)
{
    const bh_statement_t *loop = instance.statement;
    double first, last;
    BH_TRY(bh_frame_integer(expander, instance.frame, &loop->first, "a loop's bound", &first));
    BH_TRY(bh_frame_integer(expander, instance.frame, &loop->last, "a loop's bound", &last));
    BH_TRY(bh_count_steps(expander, last < first ? 1 : last - first + 1, loop->position));
    if (last < first)
        return BH_OK;
    const size_t before = expander->steps;
    BH_TRY(expand_iteration(expander, instance, first, waiting));
    /* Nested loops that are bound to pass the limit are refused before they take the memory. */
    if (is_regular(loop->body, loop))
        BH_TRY(check_steps(expander, (double)(expander->steps - before) * (last - first),
                           loop->position));
    for (int64_t counter = (int64_t)first + 1; counter <= (int64_t)last; counter++)
        BH_TRY(expand_iteration(expander, instance, (double)counter, waiting));
    return BH_OK;
}

static bh_status_t expand_ready(bh_expander_t *expander, bh_instance_t instance, waiting_t *waiting)
{
    BH_TRY(instance.statement->is_loop ? expand_loop(expander, instance, waiting)
                                       : bh_expand_call(expander, instance));
    count_writers(instance.statement, instance.frame, -1);
    return BH_OK;
}

static bh_status_t expand_list(bh_expander_t *expander, bh_statements_t list, bh_frame_t *frame,
                               waiting_t *waiting)
{
    for (size_t i = 0; i < list.count; i++)
        count_writers(&list.items[i], frame, +1);
    for (size_t i = 0; i < list.count; i++) {
        const bh_instance_t instance = {&list.items[i], frame};
        if (!bh_awaited_name(expander, instance)) {
            BH_TRY(expand_ready(expander, instance, waiting));
            continue;
        }
        bh_instance_t *slot = BH_APPEND(&expander->program->arena, waiting->items, waiting->count);
        if (!slot)
            return BH_OUT_OF_MEMORY(expander->err);
        *slot = instance;
    }
    return BH_OK;
}

/* Expands those that are ready by now, and says whether there were any. */
static bh_status_t sweep(bh_expander_t *expander, waiting_t *waiting, bool backwards, bool *any)
{
    const size_t count = waiting->count;
    for (size_t step = 0; step < count; step++) {
        const size_t i = backwards ? count - 1 - step : step;
        if (bh_awaited_name(expander, waiting->items[i]))
            continue;
        BH_TRY(expand_ready(expander, waiting->items[i], waiting));
        waiting->items[i].statement = NULL;
        *any = true;
    }
    size_t kept = 0;
    for (size_t i = 0; i < waiting->count; i++)
        if (waiting->items[i].statement)
            waiting->items[kept++] = waiting->items[i];
    waiting->count = kept;
    return BH_OK;
}

bh_status_t bh_expand_body(bh_expander_t *expander, bh_statements_t body, bh_frame_t *frame)
{
    waiting_t waiting = {0};
    BH_TRY(expand_list(expander, body, frame, &waiting));
    /* Sweeps alternate, so that a chain that runs against the text takes one and not many. */
    for (bool backwards = false; waiting.count; backwards = !backwards) {
        bool any = false;
        BH_TRY(sweep(expander, &waiting, backwards, &any));
        if (!any) {
            bh_explain_cycle(expander, waiting.items, waiting.count);
            return BH_ERR_INPUT;
        }
    }
    return BH_OK;
}
