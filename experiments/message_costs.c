/* Rank 0 calls, reads and writes, in itself and in the PE of rank FAR. Each trial lies between two
 * marks: instructions that do nothing, and that message_costs.py finds in the trace. */
#include <bh_message.h>

enum { CALL, READ, WRITE, ONCE_WRITE, ONCE_READ, REPEATS = 8 };

#define MARK(number, value)                                                                        \
    __asm__ volatile("addi zero, zero, %0" : : "i"(number), "r"(value) : "memory")

/* The pause lets the callee settle, and meets its polling at another point each time. */
#define TRIAL(kind, count, is_remote, operation)                                                   \
    do {                                                                                           \
        pause(repeat);                                                                             \
        __asm__ volatile("addi zero, zero, %0"                                                     \
                         :                                                                         \
                         : "i"(100 * (kind) + 10 * (count) + (is_remote))                          \
                         : "memory");                                                              \
        MARK(-1, operation);                                                                       \
    } while (0)

/* One handler of 20 instructions, its return included, under a name for each number of arguments.
 */
__asm__(".text\n.type handler, @function\n"
        "handler: handler_1: handler_2: handler_3: handler_4: handler_5:\n"
        ".rept 19\n addi a0, a0, 1\n.endr\n ret\n.size handler, . - handler");
uint32_t handler_1(uint32_t);
uint32_t handler_2(uint32_t, uint32_t);
uint32_t handler_3(uint32_t, uint32_t, uint32_t);
uint32_t handler_4(uint32_t, uint32_t, uint32_t, uint32_t);
uint32_t handler_5(uint32_t, uint32_t, uint32_t, uint32_t, uint32_t);

uint32_t source[5], copy[5];
static bh_once_t variables[REPEATS];

static __attribute__((noinline)) void pause(uint32_t repeat)
{
    for (uint32_t i = 0; i < 3 + repeat; i++)
        __asm__ volatile(".rept 9\n nop\n .endr");
}

static inline __attribute__((always_inline)) uint32_t read_words(unsigned rank, uint32_t count)
{
    if (count == 1)
        return rank ? bh_read_word(rank, source) : source[0];
    if (rank) {
        bh_read(rank, copy, source, 4 * count);
        return 0;
    }
#pragma GCC unroll 5
    for (uint32_t i = 0; i < count; i++)
        copy[i] = source[i];
    return 0;
}

static inline __attribute__((always_inline)) uint32_t write_words(unsigned rank, uint32_t count)
{
#pragma GCC unroll 5
    for (uint32_t i = 0; i < count; i++)
        if (rank)
            bh_put(rank, &copy[i], source[i]);
        else
            copy[i] = source[i];
    return 0;
}

/* A function each, so that no trial finds its constants in the registers of an earlier one. */
#define DEFINE(name, kind, count, local, remote)                                                   \
    static __attribute__((noinline)) void name(uint32_t repeat)                                    \
    {                                                                                              \
        TRIAL(kind, count, 0, local);                                                              \
        TRIAL(kind, count, 1, remote);                                                             \
    }
#define DEFINE_ALL(count, ...)                                                                     \
    DEFINE(call_##count, CALL, count, handler_##count(__VA_ARGS__),                                \
           bh_call(FAR, handler_##count, __VA_ARGS__))                                             \
    DEFINE(read_##count, READ, count, read_words(0, count), read_words(FAR, count))                \
    DEFINE(write_##count, WRITE, count, write_words(0, count), write_words(FAR, count))

DEFINE_ALL(1, 1)
DEFINE_ALL(2, 1, 2)
DEFINE_ALL(3, 1, 2, 3)
DEFINE_ALL(4, 1, 2, 3, 4)
DEFINE_ALL(5, 1, 2, 3, 4, 5)
DEFINE(write_once, ONCE_WRITE, 1, bh_once_write(0, &variables[repeat], 1),
       bh_once_write(FAR, &variables[repeat], 1))
DEFINE(read_once, ONCE_READ, 1, bh_once_read(0, &variables[repeat]),
       bh_once_read(FAR, &variables[repeat]))

int main(void)
{
    static void (*const trials[])(uint32_t) = {
        call_1, call_2,  call_3,  call_4,  call_5,  read_1,  read_2,     read_3,   read_4,
        read_5, write_1, write_2, write_3, write_4, write_5, write_once, read_once};
    static uint32_t is_over;
    bh_messages_open();
    if (bh_rank() == FAR)
        bh_serve_while(&is_over, false);
    if (bh_rank() != 0)
        return 0;
    for (uint32_t repeat = 0; repeat < REPEATS; repeat++)
        for (uint32_t i = 0; i < sizeof trials / sizeof *trials; i++)
            trials[i](repeat);
    bh_put(FAR, &is_over, true);
    return 0;
}
