/* Send and receive. A sender counts its offer at the receiver, which fetches the bytes by a remote
 * call. So no message needs a buffer, and no PE has to take what it has not asked for. */
#include <stddef.h>

#include "bh_post.h"

enum { MOST_ON_OFFER = UINT8_MAX };

static bh_sending_t *on_offer; /* Oldest first. */
static uint32_t offers_made_to_us;

static void count_offer(unsigned receiver, uint32_t change)
{
    bh_add(receiver, bh_flag_word(bh_post_offers(), bh_rank()), change * bh_flag_unit(bh_rank()));
}

void bh_send_begin(bh_sending_t *sending, unsigned rank, const void *data, uint32_t bytes)
{
    if (!bh_post_offers())
        bh_post_check_may_wait();
    bh_sending_t **end = &on_offer;
    for (uint32_t count = 1; *end; end = &(*end)->next)
        if (++count > MOST_ON_OFFER || *end == sending)
            bh_post_misuse("bh_send_begin: this bh_sending_t is in use, or 255 are on offer\n");
    *sending = (bh_sending_t){.rank = rank, .data = data, .bytes = bytes};
    *end = sending;
    count_offer(rank, 1);
    bh_add(rank, &offers_made_to_us, 1);
}

void bh_send_end(bh_sending_t *sending)
{
    bh_serve_while(&sending->is_taken, false);
}

void bh_send(unsigned rank, const void *data, uint32_t bytes)
{
    bh_sending_t sending;
    bh_send_begin(&sending, rank, data, bytes);
    bh_send_end(&sending); /* NOLINT(clang-analyzer-core.StackAddressEscape): unlinked by then. */
}

static bh_sending_t **first_offer_to(unsigned receiver)
{
    bh_sending_t **link = &on_offer;
    while ((*link)->rank != receiver)
        link = &(*link)->next;
    return link;
}

static uint32_t tell_length(uint32_t receiver)
{
    return (*first_offer_to(receiver))->bytes;
}

static uint32_t deliver(uint32_t receiver, uint32_t buffer, uint32_t capacity)
{
    bh_sending_t **link = first_offer_to(receiver), *sending = *link;
    bh_post_copy(receiver, buffer, sending->data,
                 sending->bytes < capacity ? sending->bytes : capacity);
    count_offer(receiver, -1U);
    *link = sending->next;
    sending->is_taken = true;
    return sending->bytes;
}

/* Senders take turns, so that a busy one cannot shut out the rest. */
static unsigned await_offer(unsigned rank)
{
    static unsigned last_sender;
    bh_post_check_may_wait();
    if (rank != BH_ANY_RANK && rank >= bh_size())
        bh_post_misuse("cannot receive from a rank outside the partition\n");
    bh_flag_t *offers = bh_post_offers();
    for (;;) {
        const uint32_t seen = *(volatile uint32_t *)&offers_made_to_us;
        const unsigned sender = rank == BH_ANY_RANK ? bh_flag_after(offers, last_sender) : rank;
        if (sender != BH_NO_RANK && offers[sender])
            return last_sender = sender;
        bh_serve_while(&offers_made_to_us, seen);
    }
}

bh_envelope_t bh_probe(unsigned rank)
{
    const unsigned sender = await_offer(rank);
    return (bh_envelope_t){sender, bh_call(sender, tell_length, bh_rank())};
}

bh_envelope_t bh_receive(unsigned rank, void *buffer, uint32_t capacity)
{
    const unsigned sender = await_offer(rank);
    const uint32_t bytes = bh_call(sender, deliver, bh_rank(), (uint32_t)buffer, capacity);
    bh_post_finish_copy(buffer, bytes < capacity ? bytes : capacity);
    return (bh_envelope_t){sender, bytes};
}
