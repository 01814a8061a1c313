/* Remote reads. A put moves whole words, so the bytes before the first and after the last word of
 * the destination travel in two words of their own. */
#include "bh_post.h"
#include "bh_primitive.h"

static uint32_t ends[2];

typedef struct {
    uint32_t head, words, tail;
} cut_t;

static cut_t cut(uint32_t to, uint32_t bytes)
{
    const uint32_t head = (-to & 3) < bytes ? -to & 3 : bytes;
    return (cut_t){head, (bytes - head) / 4, (bytes - head) % 4};
}

static uint32_t pack(const uint8_t *bytes, uint32_t count)
{
    uint32_t word = 0;
    while (count--)
        word = word << 8 | bytes[count];
    return word;
}

static void unpack(uint8_t *bytes, uint32_t count, uint32_t word)
{
    for (; count--; word >>= 8)
        *bytes++ = (uint8_t)word;
}

void bh_post_copy(unsigned caller, uint32_t to, const uint8_t *from, uint32_t bytes)
{
    const cut_t parts = cut(to, bytes);
    const uint8_t *middle = from + parts.head;
    uint32_t *words = (uint32_t *)(to + parts.head);
    if (parts.head)
        bh_put(caller, &ends[0], pack(from, parts.head));
    if (parts.tail)
        bh_put(caller, &ends[1], pack(middle + 4 * parts.words, parts.tail));
    if ((uint32_t)middle % 4 == 0) {
        bh_put_words(caller, words, middle, parts.words);
        return;
    }
    for (uint32_t i = 0; i < parts.words; i++, middle += 4)
        bh_put(caller, words + i,
               middle[0] | middle[1] << 8 | middle[2] << 16 | (uint32_t)middle[3] << 24);
}

void bh_post_finish_copy(uint8_t *to, uint32_t bytes)
{
    const cut_t parts = cut((uint32_t)to, bytes);
    unpack(to, parts.head, ends[0]);
    unpack(to + bytes - parts.tail, parts.tail, ends[1]);
}

static uint32_t give_word(uint32_t where)
{
    return *(const uint32_t *)where;
}

uint32_t bh_read_word(unsigned rank, const uint32_t *where)
{
    return bh_call(rank, give_word, (uint32_t)where);
}

static uint32_t give_words(uint32_t caller, uint32_t to, uint32_t from, uint32_t count)
{
    bh_put_words(caller, (void *)to, (const void *)from, count);
    return 0;
}

static uint32_t give_bytes(uint32_t caller, uint32_t to, uint32_t from, uint32_t bytes)
{
    bh_post_copy(caller, to, (const uint8_t *)from, bytes);
    return 0;
}

void bh_read(unsigned rank, void *to, const void *from, uint32_t bytes)
{
    if (((uint32_t)to | (uint32_t)from | bytes) % 4 == 0) {
        bh_call(rank, give_words, bh_rank(), (uint32_t)to, (uint32_t)from, bytes / 4);
        return;
    }
    bh_call(rank, give_bytes, bh_rank(), (uint32_t)to, (uint32_t)from, bytes);
    bh_post_finish_copy(to, bytes);
}
