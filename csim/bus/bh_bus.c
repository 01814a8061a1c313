/* How the operands of a meeting combine. Twin of rtl/bus/bh_bus.sv. */
#include "csim/bus/bh_bus.h"

static uint32_t reduce(bh_operation_t operation, uint32_t a, uint32_t b)
{
    switch (operation) {
    case BH_OPERATION_OR: return a | b;
    case BH_OPERATION_AND: return a & b;
    case BH_OPERATION_SUM: return a + b;
    case BH_OPERATION_MAXIMUM: return a < b ? b : a;
    default: return a < b ? a : b;
    }
}

/* The greater claim is heard. */
static uint64_t claim_of(bh_answer_t answer)
{
    return (uint64_t)answer.running << 32 | (uint64_t)answer.scope << 8 | answer.operation;
}

bh_answer_t bh_combine_meetings(bh_answer_t a, bh_answer_t b)
{
    const bh_answer_t heard = claim_of(a) > claim_of(b) ? a : b;
    bh_answer_t both = bh_answer_from_bits(bh_answer_bits(a) | bh_answer_bits(b));
    both.scope = heard.scope;
    both.operation = heard.operation;
    both.value = claim_of(a) == claim_of(b) ? reduce(a.operation, a.value, b.value) : heard.value;
    return both;
}
