#include "threads.h"

#include <stdalign.h>

enum { STACK_WORDS = 256, SAVED_WORDS = 16 };

typedef struct {
    uint32_t *sp;
    uint32_t awaited;
    void (*body)(uint32_t slot);
} thread_t;

static thread_t threads[BH_MAX_SLOTS];
static alignas(16) uint32_t stacks[BH_MAX_SLOTS][STACK_WORDS];
static uint32_t live, ready, sleeping; /* Masks of slots. */
static uint32_t current, main_lines;
static uint32_t *main_sp;

/* Leaves SAVED_WORDS on the old stack, the return address first. */
void switch_stack(uint32_t **old, uint32_t *new);

static void suspend(void)
{
    switch_stack(&threads[current].sp, main_sp);
}

static void run_body(void)
{
#ifdef __GCC_HAVE_DWARF2_CFI_ASM
    __asm__(".cfi_undefined ra"); /* Ends gdb's backtraces. */
#endif
    threads[current].body(current);
    live &= ~(1U << current);
    suspend();
}

void thread_start(uint32_t slot, void (*body)(uint32_t slot))
{
    uint32_t *sp = &stacks[slot][STACK_WORDS - SAVED_WORDS];
    sp[0] = (uint32_t)run_body;
    threads[slot] = (thread_t){.sp = sp, .body = body};
    live |= 1U << slot;
    ready |= 1U << slot;
}

void thread_wait_for(uint32_t lines)
{
    if (pending_lines() & lines)
        return;
    threads[current].awaited = lines;
    suspend();
    threads[current].awaited = 0;
}

/* A thread that has only just been started has no line with which to interrupt this one again, so
 * it must have had its turn before this one goes on. */
void thread_yield(void)
{
    static uint32_t yielding;
    const uint32_t self = 1U << current;
    yielding |= self;
    do {
        ready |= self;
        suspend();
    } while (ready & ~yielding);
    yielding &= ~self;
}

void thread_sleep(void)
{
    sleeping |= 1U << current;
    suspend();
}

void thread_wake(uint32_t slot)
{
    ready |= sleeping & 1U << slot;
    sleeping &= ~(1U << slot);
}

void threads_also_await(uint32_t lines)
{
    main_lines = lines;
}

uint32_t threads_awaited_lines(void)
{
    uint32_t lines = main_lines;
    for (uint32_t slot = 0; live >> slot; slot++)
        lines |= threads[slot].awaited;
    return lines;
}

bool threads_run(void)
{
    for (current = 0; live >> current; current++) {
        if ((ready >> current & 1) || (threads[current].awaited & pending_lines())) {
            ready &= ~(1U << current);
            switch_stack(&main_sp, threads[current].sp);
        }
    }
    return ready;
}
