/* A CP's own registers and its mailbox. */
#pragma once
#include <stdbool.h>

#include "bh_spec.h"

static inline uint32_t mmio_read(uint32_t address)
{
    return *(volatile uint32_t *)address;
}

static inline void mmio_write(uint32_t address, uint32_t value)
{
    *(volatile uint32_t *)address = value;
}

static inline uint32_t line(uint32_t number)
{
    return 1U << number;
}

static inline uint32_t pending_lines(void)
{
    return mmio_read(BH_CP_BASE + BH_CP_PENDING);
}

static inline void enable_lines(uint32_t lines)
{
    mmio_write(BH_CP_BASE + BH_CP_ENABLED, lines);
}

/* Sleeps until one of `lines` is raised. */
static inline void sleep_until(uint32_t lines)
{
    enable_lines(lines);
    __asm__ volatile("wfi" ::: "memory");
}

static inline uint64_t current_cycle(void)
{
    uint32_t high, low;
    do {
        high = mmio_read(BH_CP_BASE + BH_CP_CYCLE_HIGH);
        low = mmio_read(BH_CP_BASE + BH_CP_CYCLE_LOW);
    } while (high != mmio_read(BH_CP_BASE + BH_CP_CYCLE_HIGH));
    return (uint64_t)high << 32 | low;
}

/* Either address may be a mailbox's. */
static inline void copy_message(uint32_t to, uint32_t from)
{
#pragma GCC unroll 16
    for (uint32_t offset = 0; offset < 4 * BH_MESSAGE_WORDS; offset += 4)
        mmio_write(to + offset, mmio_read(from + offset));
    __asm__ volatile("" ::: "memory");
}

/* A level CP's mailbox, as the upper CP reaches it. */
static inline uint32_t level_mailbox(uint32_t level)
{
    return BH_SHARED_BUS_BASE + BH_SHARED_BUS_STRIDE * level + BH_SHARED_BUS_MAILBOX;
}

/* That mailbox must have room. */
static inline void post_to_level(uint32_t level, uint32_t message)
{
    copy_message(level_mailbox(level) + BH_MAILBOX_DOWN, message);
    mmio_write(level_mailbox(level) + BH_MAILBOX_DOWN_FULL, 1);
}

_Noreturn void run_upper_cp(void);
_Noreturn void run_level_cp(void);
