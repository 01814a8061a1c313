/* Messages for MIMD code: remote calls and reads, send and receive, and write-once variables.
 *
 * A PE has no interrupts. It serves other PEs' calls while it waits in any function of this file,
 * and in bh_serve. So use bh_messages_barrier instead of bh_barrier while another PE may still need
 * this one, and before ending. An address on another PE is the one that the same object has here.
 * A misuse prints its reason and traps. */
#pragma once
#include "bh_kernel.h"

#define BH_ANY_RANK UINT32_MAX

/* Every PE calls one of these first. Both wait for the others, and trap in SIMD mode. The first
 * takes 2 bytes for each PE from the heap. The second takes 2 * bh_size() + 8 bytes that start on a
 * word, such as a kernel's scratch. */
void bh_messages_open(void);
void bh_messages_open_in(void *memory);

/* As bh_barrier, but serves calls until every PE has come. No PE may have ended. */
void bh_messages_barrier(void);

/* Serves one call, if one waits. For a PE that computes for long. */
void bh_serve(void);

/* Serves calls for as long as the word has this value. A put or a handler may change it. */
void bh_serve_while(const volatile uint32_t *word, uint32_t value);

/* bh_call(rank, handler, arguments...) runs a function of up to five uint32_t on that PE, and gives
 * its uint32_t result. A PE runs one handler at a time, to its end, and callers take turns.
 * A handler may put, add and begin to send, but not wait. Its puts to the caller arrive before the
 * call returns, and the caller's puts to that PE before the handler starts. */
#define bh_call(rank, ...)                                                                         \
    BH_SEVENTH(__VA_ARGS__, bh_call_5, bh_call_4, bh_call_3, bh_call_2, bh_call_1, bh_call_0, )    \
    (rank, __VA_ARGS__)
#define BH_SEVENTH(first, second, third, fourth, fifth, sixth, seventh, ...) seventh

uint32_t bh_call_0(unsigned rank, uint32_t (*handler)(void));
uint32_t bh_call_1(unsigned rank, uint32_t (*handler)(uint32_t), uint32_t a);
uint32_t bh_call_2(unsigned rank, uint32_t (*handler)(uint32_t, uint32_t), uint32_t a, uint32_t b);
uint32_t bh_call_3(unsigned rank, uint32_t (*handler)(uint32_t, uint32_t, uint32_t), uint32_t a,
                   uint32_t b, uint32_t c);
uint32_t bh_call_4(unsigned rank, uint32_t (*handler)(uint32_t, uint32_t, uint32_t, uint32_t),
                   uint32_t a, uint32_t b, uint32_t c, uint32_t d);
uint32_t bh_call_5(unsigned rank,
                   uint32_t (*handler)(uint32_t, uint32_t, uint32_t, uint32_t, uint32_t),
                   uint32_t a, uint32_t b, uint32_t c, uint32_t d, uint32_t e);

/* That PE's copy of the word. */
uint32_t bh_read_word(unsigned rank, const uint32_t *where);

/* Copies that PE's bytes at `from` to this PE's `to`, at any alignment. */
void bh_read(unsigned rank, void *to, const void *from, uint32_t bytes);

/* A message on offer. Nothing is buffered: the bytes travel when the receiver asks for them. */
typedef struct bh_sending {
    struct bh_sending *next;
    unsigned rank;
    const void *data;
    uint32_t bytes;
    uint32_t is_taken;
} bh_sending_t;

/* Offers a message and returns at once. *sending and the data must stay as they are until
 * bh_send_end, which waits until it is received. A PE may have 255 on offer, and those to one PE
 * are received in order. */
void bh_send_begin(bh_sending_t *sending, unsigned rank, const void *data, uint32_t bytes);
void bh_send_end(bh_sending_t *sending);

/* Both at once. So two PEs that each bh_send to the other first wait for ever. */
void bh_send(unsigned rank, const void *data, uint32_t bytes);

typedef struct {
    unsigned rank;  /* The sender. */
    uint32_t bytes; /* Of the whole message. */
} bh_envelope_t;

/* Waits for a message from that PE or from BH_ANY_RANK, and takes it. What exceeds `capacity` is
 * dropped. */
bh_envelope_t bh_receive(unsigned rank, void *buffer, uint32_t capacity);

/* Waits likewise, but leaves the message on offer. */
bh_envelope_t bh_probe(unsigned rank);

/* A word that is written once, and whose readers wait until then. All zero is unwritten. */
typedef struct {
    uint32_t value, state;
} bh_once_t;

/* False, and without effect, if that PE's variable was written before. A handler may write those of
 * its own PE. */
bool bh_once_write(unsigned rank, bh_once_t *variable, uint32_t value);

uint32_t bh_once_read(unsigned rank, bh_once_t *variable);
