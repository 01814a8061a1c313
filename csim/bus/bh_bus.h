/* The level buses and the crossbar. Twin of the blocks in rtl/bus. */
#pragma once
#include "base/bh_machine.h"

enum { BH_MAX_BUS_ROWS = 4 }; /* BH_BUS_FANOUT^4 tiles are more than a level can have. */

/* Every register that carries a word from a context to its PEs or system memory, or the response
 * back. A register belongs to one slot in any cycle and is zero when empty, so the traffic of
 * several contexts can be worked out apart and then ORed together. */
typedef struct {
    struct {
        bh_bus_word_t word;
        uint16_t buses;
    } from_cp[BH_MAX_LEVELS];
    bh_request_t dma_requests[BH_MAX_LEVELS];
    bh_reply_t dma_replies[BH_MAX_LEVELS];
    bh_bus_word_t crossbar_words[BH_MAX_LEVELS];
    bh_answer_t crossbar_answers[BH_MAX_LEVELS];
    /* All stages of a row hold the same word. */
    bh_bus_word_t stage_words[BH_MAX_LEVELS][BH_MAX_BUS_ROWS];
    /* Not machine state: the rows that hold an answer, the tiles being the last, and the levels on
     * which a PE may change without a word. */
    uint8_t answering_rows[BH_MAX_LEVELS];
    bool pes_awake[BH_MAX_LEVELS];
    /* Of stages and tiles; see bh_bus_answers. */
    bh_answer_t answers[];
} bh_in_flight_t;

/* The shape of every level's bus. The tiles count as row `rows`. */
typedef struct {
    uint32_t rows;
    uint32_t row_start[BH_MAX_BUS_ROWS + 2]; /* Among one level's answer registers. */
} bh_bus_shape_t;

bh_bus_shape_t bh_bus_shape(const bh_machine_t *machine);

static inline uint32_t bh_bus_row_length(const bh_bus_shape_t *shape, uint32_t row)
{
    return shape->row_start[row + 1] - shape->row_start[row];
}

static inline bh_answer_t *bh_bus_answers(bh_in_flight_t *in_flight, const bh_bus_shape_t *shape,
                                          uint32_t level, uint32_t row)
{
    return &in_flight->answers[level * shape->row_start[shape->rows + 1] + shape->row_start[row]];
}

/* bh_combine for two valid answers, where some PE waits at a meeting. */
bh_answer_t bh_combine_meetings(bh_answer_t a, bh_answer_t b);

/* Two answers to one query, as one. An empty answer changes nothing. */
static inline bh_answer_t bh_combine(bh_answer_t a, bh_answer_t b)
{
    bh_answer_t both = bh_answer_from_bits(bh_answer_bits(a) | bh_answer_bits(b));
    if (!a.valid || !b.valid)
        return both;
    if (both.meeting)
        return bh_combine_meetings(a, b);
    both.value = a.value < b.value ? a.value : b.value;
    return both;
}

/* Each moves a direction on by one cycle, and empties the registers that it has read. */
void bh_bus_stages_step_up(bh_in_flight_t *in_flight, const bh_bus_shape_t *shape, uint32_t level);
void bh_bus_stages_step_down(bh_in_flight_t *in_flight, const bh_bus_shape_t *shape,
                             uint32_t level);

typedef struct {
    uint32_t drivers[BH_MAX_LEVELS]; /* For each bus, 4 bits for each slot: who drove it last. */
} bh_crossbar_t;

void bh_crossbar_step_up(const bh_crossbar_t *crossbar, bh_in_flight_t *in_flight,
                         const bh_bus_shape_t *shape, uint32_t levels);
void bh_crossbar_step_down(bh_crossbar_t *crossbar, bh_in_flight_t *in_flight, uint32_t levels);
