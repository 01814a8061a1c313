/* Knows every packet from its making to its end, and judges each flit that leaves the network.
 *
 * A flit carries its source and its number among that source's flits, scrambled so that a damaged
 * one matches nothing. Each source lists its flits under way, oldest first. */
#pragma once
#include "base/bh_machine.h"
#include "host/common/bh_arena.h"

typedef struct bh_packet {
    struct bh_packet *next;
    uint64_t made;  /* The cycle. */
    bh_flit_t flit; /* As it was last sent. */
    uint16_t destination;
    bool relayed; /* It goes to another node first, and is sent on from there. */
} bh_packet_t;

/* First in, first out. Zeroed, it is empty. */
typedef struct {
    bh_packet_t *first, *last;
} bh_packet_queue_t;

static inline void bh_packet_enqueue(bh_packet_queue_t *queue, bh_packet_t *packet)
{
    packet->next = NULL;
    *(queue->first ? &queue->last->next : &queue->first) = packet;
    queue->last = packet;
}

static inline bh_packet_t *bh_packet_dequeue(bh_packet_queue_t *queue)
{
    bh_packet_t *packet = queue->first;
    queue->first = packet->next;
    return packet;
}

typedef struct {
    uint64_t corrupted;  /* Flits that were never sent as they came, or came to the wrong node. */
    uint64_t duplicated; /* Flits that had come before. */
    uint64_t reordered;  /* Flits that overtook one between the same two nodes. */
} bh_flit_faults_t;

typedef struct {
    bh_arena_t *arena;
    uint32_t nodes;
    struct bh_account *accounts;
    bh_packet_t *spare;
    uint64_t under_way;
    bh_flit_faults_t faults;
} bh_packet_ledger_t;

/* The ledger and its packets live in `arena`. False, and NULL, if the host has no room. */
bool bh_ledger_open(bh_packet_ledger_t *ledger, bh_arena_t *arena, uint32_t nodes);
bh_packet_t *bh_ledger_new_packet(bh_packet_ledger_t *ledger);
void bh_ledger_recycle(bh_packet_ledger_t *ledger, bh_packet_t *packet);

/* The flit that `source` sends next, if that goes to `target`. */
bh_flit_t bh_ledger_next_flit(const bh_packet_ledger_t *ledger, uint32_t source, uint32_t target);

/* The network has taken packet->flit, which bh_ledger_next_flit gave. */
void bh_ledger_send(bh_packet_ledger_t *ledger, bh_packet_t *packet);

/* The packet whose flit came out at `node`, or NULL if none was due there. */
bh_packet_t *bh_ledger_receive(bh_packet_ledger_t *ledger, uint32_t node, bh_flit_t flit);
