/* System memory. It stands outside the machine, so every engine uses this one model of it. */
#pragma once
#include <stdbool.h>
#include <stddef.h>

#include "bh_spec.h"

typedef struct {
    uint8_t *bytes;
    size_t used; /* Everything from here on is zero. */
} bh_system_memory_t;

/* False if the host has no room. */
bool bh_system_memory_create(bh_system_memory_t *memory);
void bh_system_memory_destroy(bh_system_memory_t *memory);

/* The memory ignores the address bits that select it. */
static inline uint32_t bh_system_offset(uint32_t address)
{
    return address & (BH_SYSTEM_BYTES - 1);
}

static inline bool bh_is_system_address(uint32_t address)
{
    return address - BH_SYSTEM_BASE < BH_SYSTEM_BYTES;
}

/* Where to write `bytes` bytes, which must not run past the end. */
uint8_t *bh_system_memory_claim(bh_system_memory_t *memory, uint32_t address, size_t bytes);

/* One cycle of `ports` ports. Reads see no write of the same cycle; of two writes the later port's
 * stands. */
void bh_system_memory_step(bh_system_memory_t *memory, const bh_request_t *requests,
                           bh_reply_t *replies, unsigned ports);
