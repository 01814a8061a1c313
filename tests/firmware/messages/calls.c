/* Every PE calls rank 0 at once, and then PEs at random, itself among them, while it is called. */
#include <bh_message.h>

enum { ROUNDS = 12 };

static uint32_t tickets, ticket_sum, calls_served, calls_sent_here;

static uint32_t take_ticket(void)
{
    return tickets++;
}

static uint32_t mix(uint32_t a, uint32_t b, uint32_t c, uint32_t d, uint32_t e)
{
    return (((a * 31 + b) * 31 + c) * 31 + d) * 31 + e;
}

static uint32_t sign(uint32_t a, uint32_t b, uint32_t c, uint32_t d, uint32_t e)
{
    calls_served++;
    return mix(a, b, c, d, e) ^ bh_rank();
}

static uint32_t subtract(uint32_t a, uint32_t b)
{
    calls_served++;
    return a - b;
}

static uint32_t draw(void)
{
    static uint32_t state;
    state = state * 1664525 + 1013904223 + 77777 * bh_rank();
    return state >> 8;
}

/* Pauses of every length make requests meet at every offset. */
static bool call_at_random(void)
{
    const unsigned rank = draw() % 4 ? draw() % bh_size() : 0;
    const uint32_t a = draw(), b = draw(), c = draw(), d = draw(), e = draw();
    for (uint32_t pause = draw() % 2 ? draw() % 64 : 0; pause; pause--)
        bh_serve();
    bh_add(rank, &calls_sent_here, 1);
    return a % 4 ? bh_call(rank, sign, a, b, c, d, e) == (mix(a, b, c, d, e) ^ rank)
                 : bh_call(rank, subtract, b, c) == b - c;
}

int main(void)
{
    bh_messages_open();
    bh_add(0, &ticket_sum, bh_call(0, take_ticket));
    bh_messages_barrier();
    if (bh_rank() == 0 && (tickets != bh_size() || ticket_sum != tickets * (tickets - 1) / 2))
        return 1;

    bool right = true;
    for (int round = 0; round < ROUNDS; round++)
        right &= call_at_random();
    bh_messages_barrier();
    return !right ? 2 : calls_served != calls_sent_here ? 3 : 0;
}
