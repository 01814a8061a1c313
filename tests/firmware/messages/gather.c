/* Every PE offers rank 0 three messages of growing length, which it takes from any rank. */
#include <bh_message.h>

enum { EACH = 3, MOST_PES = 256 };

static bool take_all(void)
{
    static uint8_t taken[MOST_PES];
    bool right = true;
    for (uint32_t i = 0; i < EACH * bh_size(); i++) {
        uint32_t words[EACH];
        const bh_envelope_t seen = i % 2 ? bh_probe(BH_ANY_RANK) : (bh_envelope_t){BH_ANY_RANK, 0};
        const bh_envelope_t got = bh_receive(seen.rank, words, sizeof words);
        const uint32_t number = taken[got.rank]++;
        right &= got.bytes == 4 * (number + 1) && words[number] == got.rank + number;
        right &= i % 2 == 0 || seen.bytes == got.bytes;
        right &= number == i / bh_size(); /* Senders take turns. */
    }
    return right;
}

int main(void)
{
    const uint32_t words[EACH] = {bh_rank(), bh_rank() + 1, bh_rank() + 2};
    bh_sending_t sendings[EACH];
    bh_messages_open();
    for (uint32_t i = 0; i < EACH; i++)
        bh_send_begin(&sendings[i], 0, words, 4 * (i + 1));
    bh_messages_barrier();
    const bool right = bh_rank() != 0 || take_all();
    for (uint32_t i = 0; i < EACH; i++)
        bh_send_end(&sendings[i]);
    bh_messages_barrier();
    return !right;
}
