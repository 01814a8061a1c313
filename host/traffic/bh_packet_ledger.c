#include "host/traffic/bh_packet_ledger.h"

/* Each undoes multiplication by the other, modulo 2^32. */
static const uint32_t scramble = 0x9E3779B1, unscramble = 0x0E8B2F51;

typedef struct bh_account {
    bh_packet_queue_t under_way;
    uint32_t sent;
} account_t;

bool bh_ledger_open(bh_packet_ledger_t *ledger, bh_arena_t *arena, uint32_t nodes)
{
    *ledger = (bh_packet_ledger_t){arena, nodes, BH_NEW(arena, account_t, nodes), NULL, 0, {0}};
    return ledger->accounts;
}

bh_packet_t *bh_ledger_new_packet(bh_packet_ledger_t *ledger)
{
    bh_packet_t *packet = ledger->spare;
    if (!packet)
        return BH_NEW(ledger->arena, bh_packet_t, 1);
    ledger->spare = packet->next;
    return packet;
}

void bh_ledger_recycle(bh_packet_ledger_t *ledger, bh_packet_t *packet)
{
    packet->next = ledger->spare;
    ledger->spare = packet;
}

/* The other fields go into the data, so that damage to any of them spoils the number. */
static uint32_t salt(bh_flit_t flit)
{
    return (uint32_t)(bh_flit_bits(flit) >> 32) * scramble;
}

bh_flit_t bh_ledger_next_flit(const bh_packet_ledger_t *ledger, uint32_t source, uint32_t target)
{
    const uint32_t number = ledger->accounts[source].sent;
    bh_flit_t flit = {.index = source, .node = target, .add = number % 2};
    flit.data = number * scramble ^ salt(flit);
    return flit;
}

void bh_ledger_send(bh_packet_ledger_t *ledger, bh_packet_t *packet)
{
    account_t *account = &ledger->accounts[packet->flit.index];
    bh_packet_enqueue(&account->under_way, packet);
    account->sent++;
    ledger->under_way++;
}

/* Takes the flit's packet out of the queue, if it is there. */
static bh_packet_t *settle(bh_packet_queue_t *queue, bh_flit_t flit, bool *overtook)
{
    bh_packet_t *before = NULL, *packet = queue->first;
    for (; packet && bh_flit_bits(packet->flit) != bh_flit_bits(flit); packet = packet->next) {
        *overtook |= packet->flit.node == flit.node;
        before = packet;
    }
    if (!packet)
        return NULL;
    *(before ? &before->next : &queue->first) = packet->next;
    if (queue->last == packet)
        queue->last = before;
    return packet;
}

bh_packet_t *bh_ledger_receive(bh_packet_ledger_t *ledger, uint32_t node, bh_flit_t flit)
{
    if (flit.node != node || flit.index >= ledger->nodes) {
        ledger->faults.corrupted++;
        return NULL;
    }
    account_t *account = &ledger->accounts[flit.index];
    bool overtook = false;
    bh_packet_t *packet = settle(&account->under_way, flit, &overtook);
    if (packet) {
        ledger->faults.reordered += overtook;
        ledger->under_way--;
    } else if (((uint32_t)flit.data ^ salt(flit)) * unscramble < account->sent) {
        ledger->faults.duplicated++;
    } else {
        ledger->faults.corrupted++;
    }
    return packet;
}
