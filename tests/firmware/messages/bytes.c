/* Sends and reads every short length at every pair of alignments, and one long message, round the
 * ring. The bytes around each destination must stay as they were. */
#include <bh_message.h>
#include <string.h>

enum { SHORT = 11, LONG = 1501, GUARD = 4, UNTOUCHED = 0xEE };

static _Alignas(4) uint8_t mine[LONG + 3], copy[LONG + 3 + 2 * GUARD];
static bool right = true;

static uint8_t byte_of(unsigned rank, uint32_t index)
{
    return (uint8_t)((index * 7 + rank * 13) % 199);
}

static void check(unsigned source, uint32_t from, uint32_t to, uint32_t bytes)
{
    for (uint32_t i = 0; i < to + bytes + GUARD; i++) {
        right &= copy[i] == (i - to < bytes ? byte_of(source, from + i - to) : UNTOUCHED);
        copy[i] = UNTOUCHED;
    }
}

static void pass_on(uint32_t from, uint32_t to, uint32_t bytes, uint32_t capacity)
{
    const unsigned next = (bh_rank() + 1) % bh_size(), last = (bh_rank() ?: bh_size()) - 1;
    bh_sending_t sending;
    bh_send_begin(&sending, next, mine + from, bytes);
    const bh_envelope_t envelope = bh_receive(last, copy + to, capacity);
    bh_send_end(&sending);
    right &= envelope.rank == last && envelope.bytes == bytes;
    check(last, from, to, bytes < capacity ? bytes : capacity);
    bh_read(next, copy + to, mine + from, bytes);
    check(next, from, to, bytes);
}

int main(void)
{
    for (uint32_t i = 0; i < sizeof mine; i++)
        mine[i] = byte_of(bh_rank(), i);
    memset(copy, UNTOUCHED, sizeof copy);
    bh_messages_open();
    for (uint32_t bytes = 0; bytes <= SHORT; bytes++)
        for (uint32_t offsets = 0; offsets < 16; offsets++)
            pass_on(offsets / 4, GUARD + offsets % 4, bytes, SHORT);
    pass_on(1, GUARD + 2, LONG, LONG);
    pass_on(0, GUARD + 1, SHORT, 5);
    right &= (uint8_t)bh_read_word(0, (const uint32_t *)mine + 1) == byte_of(0, 4);
    bh_messages_barrier();
    return !right;
}
