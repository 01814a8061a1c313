/* Names the dependence cycle in which statements wait for each other. */
#include <stdio.h>
#include <string.h>

#include "host/language/bh_expander.h"

enum { LONGEST_SHOWN = 8 };

typedef struct {
    bh_expander_t *expander;
    const bh_instance_t *waiting;
    size_t count;
} stall_t;

static bool may_write(const bh_statement_t *statement, const bh_frame_t *frame,
                      const bh_variable_t *variable)
{
    for (size_t i = 0; i < statement->body.count; i++)
        if (may_write(&statement->body.items[i], frame, variable))
            return true;
    for (size_t i = 0; i < statement->argument_count; i++)
        if (statement->arguments[i].is_output &&
            bh_frame_variable(frame, statement->arguments[i].value.meaning) == variable)
            return true;
    return false;
}

static const bh_formula_t *awaited_by(const stall_t *stall, size_t index)
{
    return bh_awaited_name(stall->expander, stall->waiting[index]);
}

/* The first statement that may write what `index` waits for. In a stall there always is one. */
static size_t supplier_of(const stall_t *stall, size_t index)
{
    const bh_variable_t *variable =
        bh_frame_variable(stall->waiting[index].frame, awaited_by(stall, index)->meaning);
    for (size_t i = 0; i < stall->count; i++)
        if (may_write(stall->waiting[i].statement, stall->waiting[i].frame, variable))
            return i;
    return index;
}

/* Floyd's method: the hare meets the tortoise on the cycle. */
static size_t find_member(const stall_t *stall)
{
    size_t tortoise = 0, hare = 0;
    do {
        tortoise = supplier_of(stall, tortoise);
        hare = supplier_of(stall, supplier_of(stall, hare));
    } while (tortoise != hare);
    return hare;
}

void bh_explain_cycle(bh_expander_t *expander, const bh_instance_t *waiting, size_t count)
{
    const stall_t stall = {expander, waiting, count};
    const size_t first = find_member(&stall);
    char chain[1024] = "";
    size_t member = first;
    for (unsigned length = 0; length == 0 || member != first; length++) {
        const size_t used = strlen(chain);
        if (length == LONGEST_SHOWN) {
            snprintf(chain + used, sizeof chain - used, ", and so on");
            break;
        }
        member = supplier_of(&stall, member);
        snprintf(chain + used, sizeof chain - used, "%s needs '%s' (line %u)",
                 length ? ", which" : "", awaited_by(&stall, member)->name,
                 bh_position_line(waiting[member].statement->position));
    }
    const bh_formula_t *name = awaited_by(&stall, first);
    bh_error_set(expander->err,
                 "dependence cycle: '%s'%s; a name is written once, so give a new value a new name",
                 name->name, chain);
    bh_position_locate(name->position, expander->err);
}
