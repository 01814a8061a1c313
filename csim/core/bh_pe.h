/* A processing element: a core and its local memory, obeying the level bus.
 * Twin of rtl/core/bh_pe.sv. */
#pragma once
#include "csim/core/bh_core.h"
#include "csim/net/bh_router.h"

/* Local memories are interleaved by word, so that one address of a whole group is one row. A row is
 * an odd number of cache lines long; otherwise one PE's words would crowd into few cache sets. */
enum { BH_ROW_WORDS = BH_GROUP_LANES + 16 };
typedef uint32_t bh_memory_row_t[BH_ROW_WORDS];
typedef bh_memory_row_t bh_group_memory_t[BH_PE_MAX_BYTES / 4];

typedef struct {
    bh_shape_t shape;
    uint16_t rank;
    uint8_t enrolled, slot, spare_slots, pace;
    uint8_t fetching; /* MIMD mode. */
    uint8_t phase;    /* Cycles into the frame, counted only while running in MIMD mode. */
} bh_pe_t;

/* One PE, and the set that its router joins when it sends. */
typedef struct {
    bh_twin_t *twin;
    uint32_t node;
    bh_router_set_t *busy_routers;
} bh_pe_place_t;

/* The PE's core, wired to its memory and router. It borrows `place`. */
bh_core_t bh_pe_core(bh_pe_place_t *place, bool broadcast);

/* The word's kind if it is meant for this PE, else BH_WORD_NONE. */
bh_word_kind_t bh_pe_order(const bh_twin_t *twin, uint32_t node, const bh_bus_word_t *word);

/* One cycle, but for flits that arrive. Gives the next value of the answer register. */
bh_answer_t bh_pe_step(bh_pe_place_t *place, bh_word_kind_t order, const bh_bus_word_t *word);

/* The vote of a PE that waits at a meeting, but for the traffic. */
bh_answer_t bh_pe_meeting_vote(const bh_twin_t *twin, uint32_t node);

/* A core's part in a vote of its own stream, but for the traffic and what it brings to a meeting.
 */
static inline bh_answer_t bh_vote_of(bh_core_status_t status, uint32_t address, uint8_t depth)
{
    const bool running = status == BH_CORE_RUNNING;
    return (bh_answer_t){.value = running ? bh_ballot_of(address, depth) : UINT32_MAX,
                         .valid = 1,
                         .running = running,
                         .barrier = status == BH_CORE_BARRIER,
                         .attention = status == BH_CORE_CALLING || status == BH_CORE_TRAPPED,
                         .failed = status == BH_CORE_FAILED,
                         .meeting = status == BH_CORE_MEETING};
}
