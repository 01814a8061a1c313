/* What a level CP has for one bus slot: a partition's registers, a sequencer and a DMA engine.
 * Twin of bh_context.sv, bh_sequencer.sv and bh_dma.sv in rtl/control. */
#pragma once
#include "base/bh_box.h"

typedef struct {
    uint8_t state;
    uint8_t progress; /* Times that the instruction at `address` has been sent. */
    uint16_t address;
} bh_stream_t;

/* There is a stream for each slot, numbered by that slot XOR the context's own. Stream 0 leads: it
 * alone releases PEs and ends the command. Those of the spare slots only serve the PEs that have
 * forked to them, and are silent while there are none. */
typedef struct {
    bh_stream_t streams[BH_MAX_SLOTS];
    bool forked; /* PEs may be running in spare slots. */
    uint32_t broadcasts;
    uint32_t code[BH_PE_MAX_BYTES / 4];
} bh_sequencer_t;

typedef struct {
    uint8_t state;
    uint32_t list_address, list_count;
    bh_transfer_t transfer;
    bh_transfer_size_t asked, landed; /* Cursors: a row, and a byte in it. */
} bh_dma_t;

enum { BH_EVERY_RANK = 1 << BH_NODE_BITS };

typedef struct {
    uint8_t command;
    bool done, stop, refused;
    bh_box_corner_t corner;
    uint8_t levels, spare_slots, pace, word_kind;
    uint16_t word_rank, word_address;
    uint32_t word_data, pe_bytes;
    bh_answer_t answer; /* What came back since the last turn, from the bus or from memory. */
    bh_dma_t dma;
    bh_sequencer_t sequencer;
} bh_context_t;

/* What a context does in one turn. */
typedef struct {
    bh_bus_word_t word;
    bh_request_t request;
    bool ends, refuses;
} bh_turn_t;

static inline bh_box_t bh_context_box(const bh_context_t *context)
{
    return (bh_box_t){context->corner.first_level, context->levels, context->corner.base,
                      context->corner.free_mask};
}

static inline bool bh_context_moves_data(const bh_context_t *context)
{
    return context->command == BH_COMMAND_TRANSFER || context->command == BH_COMMAND_LIST;
}

uint32_t bh_context_read(const bh_context_t *context, uint32_t offset);

/* `was_busy` is whether a command ran when the cycle began. */
void bh_context_write(bh_context_t *context, uint32_t slot, uint32_t offset, uint32_t data,
                      bool was_busy);

/* The turn of a context that has a command. */
bh_turn_t bh_context_take_turn(bh_context_t *context, uint32_t slot);
bh_turn_t bh_sequencer_take_turn(bh_context_t *context);
bh_turn_t bh_dma_take_turn(bh_context_t *context);

/* The turn of a stream other than 0 in a SIMD command, and an answer in its slot. */
bh_bus_word_t bh_sequencer_take_spare_turn(bh_context_t *context, uint32_t stream);
void bh_sequencer_hear(bh_sequencer_t *sequencer, uint32_t stream, bh_answer_t answer);

/* Whether the streams other than 0 have nothing to send and no query under way. */
bool bh_sequencer_others_rest(const bh_sequencer_t *sequencer);

/* The word that ends the barrier or meeting which a vote shows. */
static inline bh_bus_word_t bh_release_of(bh_answer_t vote)
{
    return (bh_bus_word_t){.data = vote.value,
                           .address = vote.scope,
                           .query = 1,
                           .kind = BH_WORD_RELEASE,
                           .bytes = vote.operation};
}

/* Whether a vote ends a SIMD or MIMD command. */
static inline bool bh_vote_ends_command(const bh_context_t *context)
{
    const bh_answer_t vote = context->answer;
    return context->stop || vote.attention ||
           !(vote.running || vote.elsewhere || vote.traffic || vote.barrier || vote.meeting);
}

/* Whether the sequencer asks for a vote after the instruction at `address`. */
bool bh_sequencer_votes_after(uint32_t word, uint32_t address, uint32_t pe_bytes);

/* Whether the transfer in the registers stays inside the partition's memories. */
bool bh_dma_transfer_is_sound(const bh_context_t *context);
