/* A flit carries no number and no source. So the log keeps a list of what each router holds, and
 * takes a flit that leaves for the oldest there with the same bits. */
#include <inttypes.h>
#include <stdlib.h>

#include "host/debug/bh_tools.h"

typedef struct packet {
    struct packet *next;
    uint64_t number;
    uint32_t source; /* BH_NO_NODE if it was sent before the log began. */
    bh_flit_t flit;
} packet_t;

typedef struct {
    bh_observer_t observer;
    FILE *out;
    uint64_t packets;
    uint32_t nodes;
    packet_t *held[]; /* By node, oldest first. */
} log_t;

static void print_row(const log_t *log, uint64_t cycle, const char *event, const packet_t *packet,
                      uint32_t from, uint32_t to)
{
    fprintf(log->out, "%" PRIu64 ",%s,%" PRIu64 ",", cycle, event, packet->number);
    if (from != BH_NO_NODE)
        fprintf(log->out, "%u", from);
    fprintf(log->out, ",%u,%s,0x%08x,0x%08x\n", to, packet->flit.add ? "add" : "put",
            BH_LOCAL_BASE + 4 * (uint32_t)packet->flit.index, (uint32_t)packet->flit.data);
}

static packet_t *new_packet(log_t *log, uint32_t source, bh_flit_t flit)
{
    packet_t *packet = malloc(sizeof *packet);
    if (packet)
        *packet = (packet_t){NULL, log->packets++, source, flit};
    return packet;
}

static void hand_to(log_t *log, uint32_t node, packet_t *packet)
{
    packet_t **end = &log->held[node];
    while (*end)
        end = &(*end)->next;
    packet->next = NULL;
    *end = packet;
}

static packet_t *take_from(log_t *log, uint32_t node, bh_flit_t flit)
{
    for (packet_t **link = &log->held[node], *packet; (packet = *link); link = &packet->next) {
        if (bh_flit_bits(packet->flit) == bh_flit_bits(flit)) {
            *link = packet->next;
            return packet;
        }
    }
    return new_packet(log, BH_NO_NODE, flit);
}

static bh_status_t after(bh_observer_t *self, const bh_cycle_t *cycle, bh_error_t *err)
{
    log_t *log = (log_t *)self;
    for (const bh_hop_t *hop = cycle->hops; hop < cycle->hops + cycle->hop_count; hop++) {
        if (hop->fails)
            continue;
        packet_t *packet = take_from(log, hop->from, hop->flit);
        if (!packet)
            return BH_OUT_OF_MEMORY(err);
        if (hop->from == hop->to) {
            print_row(log, cycle->number, "arrive", packet, packet->source, hop->to);
            free(packet);
        } else {
            print_row(log, cycle->number, "hop", packet, hop->from, hop->to);
            hand_to(log, hop->to, packet);
        }
    }
    for (const bh_step_t *step = cycle->steps; step < cycle->steps + cycle->step_count; step++) {
        if (!bh_sends(&step->instruction) || step->outcome != BH_STEP_RETIRED)
            continue;
        packet_t *packet = new_packet(log, step->core,
                                      (bh_flit_t){.data = step->data,
                                                  .index = step->address / 4,
                                                  .node = step->receiver,
                                                  .add = step->access == BH_ACCESS_ADD});
        if (!packet)
            return BH_OUT_OF_MEMORY(err);
        print_row(log, cycle->number, "send", packet, step->core, step->receiver);
        hand_to(log, step->core, packet);
    }
    return BH_OK;
}

static void destroy(bh_observer_t *self)
{
    log_t *log = (log_t *)self;
    for (uint32_t node = 0; node < log->nodes; node++)
        while (log->held[node])
            free(take_from(log, node, log->held[node]->flit));
    free(log);
}

bh_observer_t *bh_packet_log_create(FILE *out, const bh_machine_t *machine)
{
    log_t *log = calloc(1, sizeof *log + bh_machine_pes(machine) * sizeof(packet_t *));
    if (!log)
        return NULL;
    log->observer =
        (bh_observer_t){.sees = BH_SEE_PES | BH_SEE_FLITS, .after = after, .destroy = destroy};
    log->out = out;
    log->nodes = bh_machine_pes(machine);
    fprintf(out,
            "# banyan packet log, format 1, machine %u,%u,%u\n"
            "cycle,event,packet,from,to,kind,address,data\n",
            machine->h, machine->k, machine->s);
    return &log->observer;
}
