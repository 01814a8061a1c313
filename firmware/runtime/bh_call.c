/* Remote calls, on nothing but puts and adds, in two slots and a byte for each possible caller.
 *
 * A caller adds its token to the callee's sum, raises its flag there, and puts its request into the
 * one open slot, the handler last. If the sum shows a single caller both before and after the
 * callee has read the slot, nobody else can have written there. Otherwise requests have collided:
 * until all are served, the callee goes round the flags and has each caller repeat its request in a
 * second slot. */
#include <string.h>
#include <unistd.h>

#include "bh_lanes.h"
#include "bh_post.h"

enum { MOST_ARGUMENTS = 5, TOKEN_RANK_SHIFT = 16 };

typedef uint32_t handler_t(uint32_t, uint32_t, uint32_t, uint32_t, uint32_t);

typedef struct {
    uint32_t arguments[MOST_ARGUMENTS];
    uint32_t handler; /* 0 in an empty slot. */
} request_t;

enum { READY, SERVING, CLOSED };       /* The layer's states. */
enum { PENDING, ANSWERED, TO_REPEAT }; /* A call's. */

typedef volatile struct {
    /* As a callee. */
    uint32_t tokens, served_tokens;
    request_t open_slot, second_slot;
    uint32_t has_collided, last_served;
    bh_flag_t *flags;
    /* As a caller. */
    uint32_t token, flag_unit, *flag_word;
    uint32_t progress, answer, callee;
    request_t own;

    uint32_t state;
} post_t;

static post_t post = {
    /* Somewhere harmless, since a call is sent before the state is checked. */
    .flag_word = (uint32_t *)&post.flag_unit,
    .state = CLOSED,
};

/* A put takes no offset. Once the compiler has forgotten where `post` is, it makes the address of
 * each part with one instruction instead of two. */
BH_INLINE post_t *find_post(void)
{
    post_t *here = &post;
    __asm__("" : "+r"(here));
    return here;
}

BH_INLINE void put(unsigned rank, volatile uint32_t *where, uint32_t value)
{
    bh_put(rank, (uint32_t *)where, value);
}

BH_INLINE uint32_t token_of(unsigned rank)
{
    return rank << TOKEN_RANK_SHIFT | 1;
}

static uint32_t flag_bytes(void)
{
    return (bh_size() + 3) & ~3U;
}

void bh_post_misuse(const char *reason)
{
    write(STDERR_FILENO, reason, strlen(reason));
    __builtin_trap();
}

void bh_post_check_may_wait(void)
{
    if (post.state == CLOSED)
        bh_post_misuse("call bh_messages_open before the rest of <bh_message.h>\n");
    if (post.state == SERVING)
        bh_post_misuse("a handler may not wait for another PE\n");
}

bh_flag_t *bh_post_offers(void)
{
    return post.flags ? post.flags + flag_bytes() : NULL;
}

void bh_messages_open_in(void *memory)
{
    __asm__ volatile("fence.i"); /* Traps in SIMD mode, where waiting would hang. */
    post.flags = memory;
    for (uint32_t i = 0; i < 2 * flag_bytes() / 4; i++)
        ((uint32_t *)memory)[i] = 0;
    post.token = token_of(bh_rank());
    post.flag_unit = bh_flag_unit(bh_rank());
    post.flag_word = bh_flag_word(memory, bh_rank());
    post.state = READY;
    put((bh_rank() + 1) % bh_size(), &post.answer, (uint32_t)memory);
    bh_barrier();
    if (post.answer != (uint32_t)memory)
        bh_post_misuse("the message layer's memory must have one address on every PE\n");
}

void bh_messages_open(void)
{
    const uint32_t memory = (uint32_t)sbrk((ptrdiff_t)(2 * flag_bytes() + 8));
    if (memory == UINT32_MAX)
        bh_post_misuse("the heap has no room for the message layer, 2 bytes for each PE\n");
    bh_messages_open_in((void *)((memory + 3) & ~3U));
}

unsigned bh_flag_after(bh_flag_t *flags, unsigned last)
{
    const uint32_t end = flag_bytes();
    uint32_t rank = last + 1;
    for (uint32_t seen = 0, step; seen < end + 4; seen += step, rank += step) {
        if (rank >= end)
            rank = 0;
        if (flags[rank])
            return rank;
        step = *(volatile uint32_t *)bh_flag_word(flags, rank) ? 1 : 4 - rank % 4;
    }
    return BH_NO_RANK;
}

BH_INLINE void answer(post_t *here, unsigned caller, bh_flag_t *flag, uint32_t result)
{
    *flag = 0;
    put(caller, &here->answer, result);
    put(caller, &here->progress, ANSWERED);
    here->served_tokens += token_of(caller);
    here->state = READY;
}

static void repeat_if_asked(void)
{
    if (post.progress != TO_REPEAT)
        return;
    post.progress = PENDING;
    for (uint32_t i = 0; i < MOST_ARGUMENTS; i++)
        put(post.callee, &post.second_slot.arguments[i], post.own.arguments[i]);
    put(post.callee, &post.second_slot.handler, post.own.handler);
}

static __attribute__((noinline)) void serve_after_collision(void)
{
    volatile request_t *slot = &post.second_slot;
    const unsigned caller = bh_flag_after(post.flags, post.last_served);
    post.has_collided = true;
    post.state = READY;
    if (caller == BH_NO_RANK)
        return;
    post.last_served = caller;
    slot->handler = 0;
    put(caller, &post.progress, TO_REPEAT);
    while (!slot->handler)
        repeat_if_asked(); /* That caller may be in this loop too, waiting for us. */
    post.state = SERVING;
    answer(&post, caller, &post.flags[caller],
           ((handler_t *)slot->handler)(slot->arguments[0], slot->arguments[1], slot->arguments[2],
                                        slot->arguments[3], slot->arguments[4]));
    /* Emptied first: a caller that the sum does not show yet has put nothing yet. */
    post.open_slot.handler = 0;
    post.has_collided = post.tokens != post.served_tokens;
}

/* The work before the loop is done while the request is still arriving. */
BH_INLINE void serve_one(post_t *here, uint32_t tokens, uint32_t served)
{
    volatile request_t *slot = &here->open_slot;
    const uint32_t fresh = tokens - served;
    if ((fresh - 1) << TOKEN_RANK_SHIFT == 0 && !here->has_collided) {
        unsigned caller = fresh >> TOKEN_RANK_SHIFT;
        bh_flag_t *flag = &here->flags[caller];
        __asm__ volatile("" : "+r"(caller), "+r"(flag)); /* Now, and not after the handler. */
        here->state = SERVING;
        uint32_t handler;
        while (!(handler = slot->handler))
            ;
        const uint32_t a = slot->arguments[0], b = slot->arguments[1], c = slot->arguments[2],
                       d = slot->arguments[3], e = slot->arguments[4];
        slot->handler = 0;
        if (here->tokens == tokens) {
            answer(here, caller, flag, ((handler_t *)handler)(a, b, c, d, e));
            return;
        }
    }
    serve_after_collision();
}

void bh_serve_while(const volatile uint32_t *word, uint32_t value)
{
    post_t *here = find_post();
    bh_post_check_may_wait();
    for (uint32_t served = here->served_tokens; *word == value;) {
        const uint32_t tokens = here->tokens;
        if (tokens == served)
            continue;
        serve_one(here, tokens, served);
        served = here->served_tokens;
    }
}

void bh_serve(void)
{
    const uint32_t tokens = post.tokens;
    if (tokens == post.served_tokens)
        return;
    bh_post_check_may_wait();
    serve_one(&post, tokens, post.served_tokens);
}

static __attribute__((noinline)) uint32_t serve_until_answered(void)
{
    bh_post_check_may_wait();
    while (post.progress != ANSWERED) {
        bh_serve_while(&post.progress, PENDING);
        repeat_if_asked();
    }
    return post.answer;
}

/* All that can wait until the request has left does. A caller that nobody calls meanwhile never
 * touches its stack. */
BH_INLINE uint32_t call(unsigned rank, uint32_t handler, uint32_t count, const uint32_t *arguments)
{
    post_t *here = find_post();
    here->progress = PENDING;
    bh_add(rank, (uint32_t *)&here->tokens, here->token);
    bh_add(rank, here->flag_word, here->flag_unit);
#pragma GCC unroll 5
    for (uint32_t i = 0; i < count; i++)
        put(rank, &here->open_slot.arguments[i], arguments[i]);
    put(rank, &here->open_slot.handler, handler);

#pragma GCC unroll 5
    for (uint32_t i = 0; i < count; i++)
        here->own.arguments[i] = arguments[i];
    here->own.handler = handler;
    here->callee = rank;
    const uint32_t served = here->served_tokens;
    if (here->state == READY)
        while (here->tokens == served) {
            const uint32_t progress = here->progress;
            if (progress == ANSWERED)
                return here->answer;
            if (progress != PENDING)
                break;
        }
    return serve_until_answered();
}

uint32_t bh_call_0(unsigned rank, uint32_t (*handler)(void))
{
    return call(rank, (uint32_t)handler, 0, NULL);
}

uint32_t bh_call_1(unsigned rank, uint32_t (*handler)(uint32_t), uint32_t a)
{
    return call(rank, (uint32_t)handler, 1, &a);
}

uint32_t bh_call_2(unsigned rank, uint32_t (*handler)(uint32_t, uint32_t), uint32_t a, uint32_t b)
{
    return call(rank, (uint32_t)handler, 2, (const uint32_t[]){a, b});
}

uint32_t bh_call_3(unsigned rank, uint32_t (*handler)(uint32_t, uint32_t, uint32_t), uint32_t a,
                   uint32_t b, uint32_t c)
{
    return call(rank, (uint32_t)handler, 3, (const uint32_t[]){a, b, c});
}

uint32_t bh_call_4(unsigned rank, uint32_t (*handler)(uint32_t, uint32_t, uint32_t, uint32_t),
                   uint32_t a, uint32_t b, uint32_t c, uint32_t d)
{
    return call(rank, (uint32_t)handler, 4, (const uint32_t[]){a, b, c, d});
}

uint32_t bh_call_5(unsigned rank, handler_t *handler, uint32_t a, uint32_t b, uint32_t c,
                   uint32_t d, uint32_t e)
{
    return call(rank, (uint32_t)handler, 5, (const uint32_t[]){a, b, c, d, e});
}
