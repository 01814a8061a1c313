/* What the files of the message layer share. */
#pragma once
#include "bh_message.h"

/* A byte for each rank, which that PE alone raises. A remote add and a local byte store cannot undo
 * each other, so the owner may clear a flag while the flag beside it is raised. */
typedef volatile uint8_t bh_flag_t;

static inline uint32_t *bh_flag_word(bh_flag_t *flags, unsigned rank)
{
    return (uint32_t *)(flags + (rank & ~3U));
}

/* What adds 1 to that rank's flag. */
static inline uint32_t bh_flag_unit(unsigned rank)
{
    return 1U << 8 * (rank % 4);
}

/* The next raised flag after `last`, going round; BH_NO_RANK if there is none. */
unsigned bh_flag_after(bh_flag_t *flags, unsigned last);

/* For each PE, how many messages it offers to this one. NULL until the layer is open. */
bh_flag_t *bh_post_offers(void);

_Noreturn void bh_post_misuse(const char *reason);

/* Traps unless the layer is open and no handler is running. */
void bh_post_check_may_wait(void);

/* In a handler: puts bytes into the caller's memory, which then calls bh_post_finish_copy with the
 * same destination and length. */
void bh_post_copy(unsigned caller, uint32_t to, const uint8_t *from, uint32_t bytes);
void bh_post_finish_copy(uint8_t *to, uint32_t bytes);
