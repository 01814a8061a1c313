/* The size of a machine, and the graph BH(h,k,s) that joins its tiles.
 * A node's number is level << dimensions | address. */
#pragma once
#include <stdbool.h>
#include <stdint.h>

#include "base/bh_status.h"
#include "bh_spec.h"

#define BH_MAX_PES (1U << BH_NODE_BITS)
#define BH_ROUTER_PORTS (BH_PORT_BANYAN + 2 * BH_MAX_SPREAD)
#define BH_NO_NODE UINT32_MAX

enum { BH_MAX_DEAD = 64, BH_ROUTING_FILE_BYTES = 512 };
enum { BH_MAX_FRAMES_PER_INSTRUCTION = 16, BH_PE_MIN_BYTES = 16 * 1024 };

/* How flits find their way in a partition that is the whole machine. All but the rule are tables.
 */
typedef enum {
    BH_ROUTING_RULE,
    BH_ROUTING_DETOUR, /* Round the dead links. */
    BH_ROUTING_MESH,   /* Along the embedded mesh, X then Y. */
    BH_ROUTING_FILE,
} bh_routing_t;

/* The kind of PE on one level. Read it with the functions below, which know what 0 stands for. */
typedef struct {
    uint32_t frames;   /* For each instruction; 0 means 1. */
    uint32_t pe_bytes; /* 0 means the machine's. */
} bh_level_t;

typedef struct {
    uint32_t h, k, s;
    uint32_t slots;       /* Cycles in a frame, and partitions that a level can serve at once. */
    uint32_t pe_bytes;    /* Local memory of each PE; where levels differ, the least. */
    uint32_t queue_depth; /* Flits in each input queue of a router. */
    bh_level_t levels[BH_MAX_LEVELS];

    bh_noise_t noise; /* Links are checked unless its threshold is 0. */
    bool testing;     /* The routers serve the test ports, and no PE may run. */
    uint32_t dead_pe_count, dead_link_count;
    uint16_t dead_pes[BH_MAX_DEAD];      /* Their routers still work. */
    uint16_t dead_links[BH_MAX_DEAD][2]; /* The nodes at both ends. */
    bh_routing_t routing;
    char routing_file[BH_ROUTING_FILE_BYTES];
    bool may_deadlock; /* Its tables are taken even if they could deadlock. */
} bh_machine_t;

/* BH(h,k,s) with the default slots, memory and queues. */
bh_machine_t bh_machine_of(uint32_t h, uint32_t k, uint32_t s);

/* Fails unless BH(h,k,s) is a graph of at most BH_MAX_PES nodes, with s = 2, 4 or 8. */
BH_MUST_CHECK bh_status_t bh_machine_check_graph(const bh_machine_t *machine, bh_error_t *err);

/* Fails unless this build can simulate `machine`. */
BH_MUST_CHECK bh_status_t bh_machine_check(const bh_machine_t *machine, bh_error_t *err);

static inline uint32_t bh_machine_digit_bits(const bh_machine_t *machine)
{
    return (uint32_t)__builtin_ctz(machine->s);
}

/* The dimension of each level's cube. */
static inline uint32_t bh_machine_dimensions(const bh_machine_t *machine)
{
    return machine->k * bh_machine_digit_bits(machine);
}

static inline uint32_t bh_machine_pes(const bh_machine_t *machine)
{
    return machine->h << bh_machine_dimensions(machine);
}

/* The frames in which a level's PEs do one instruction, and the memory of each. */
static inline uint32_t bh_machine_level_frames(const bh_machine_t *machine, uint32_t level)
{
    return machine->levels[level].frames ? machine->levels[level].frames : 1;
}

static inline uint32_t bh_machine_level_bytes(const bh_machine_t *machine, uint32_t level)
{
    return machine->levels[level].pe_bytes ? machine->levels[level].pe_bytes : machine->pe_bytes;
}

static inline uint32_t bh_machine_node_bytes(const bh_machine_t *machine, uint32_t node)
{
    return bh_machine_level_bytes(machine, node >> bh_machine_dimensions(machine));
}

/* What a partition on `count` levels from `first` up goes by: its slowest member's frames for each
 * instruction in SIMD mode, and its smallest member's memory. */
uint32_t bh_machine_slowest_frames(const bh_machine_t *machine, uint32_t first, uint32_t count);
uint32_t bh_machine_least_bytes(const bh_machine_t *machine, uint32_t first, uint32_t count);

/* The machine as its blocks see it. */
bh_straps_t bh_machine_straps(const bh_machine_t *machine);

/* The strap that holds a pe_kind packet for each level. */
typedef struct {
    uint32_t words[BH_PE_KIND_WORDS];
} bh_pe_kinds_t;

bh_pe_kinds_t bh_machine_pe_kinds(const bh_machine_t *machine);

/* Rows of stages in a level bus, and the stages in one row of one bus. Row 0 is the root. */
uint32_t bh_machine_bus_rows(const bh_machine_t *machine);
uint32_t bh_machine_bus_row_stages(const bh_machine_t *machine, uint32_t row);

/* The node at the far end of a router port, or BH_NO_NODE. Ports are numbered in bh_spec.h and end
 * before BH_PORT_BANYAN + 2s. */
uint32_t bh_machine_neighbour(const bh_machine_t *machine, uint32_t node, uint32_t port);

/* The port of `node` that leads to `neighbour`, or BH_PORT_LOCAL if none does. */
uint32_t bh_machine_port_to(const bh_machine_t *machine, uint32_t node, uint32_t neighbour);

/* A mask of the node's ports whose links are dead. */
uint32_t bh_machine_dead_ports(const bh_machine_t *machine, uint32_t node);

bool bh_machine_pe_is_dead(const bh_machine_t *machine, uint32_t node);

/* The port by which a neighbour sees the same link. */
static inline uint32_t bh_opposite_port(uint32_t port)
{
    return port < BH_PORT_BANYAN ? port : BH_PORT_BANYAN + ((port - BH_PORT_BANYAN) ^ 1);
}

/* The routing rule: towards the destination's level, copying the digit that each gap can change,
 * then across the cube, lowest bit first. */
static inline uint32_t bh_route(uint32_t dimensions, uint32_t digit_bits, uint32_t node,
                                uint32_t destination)
{
    const uint32_t level = node >> dimensions, goal_level = destination >> dimensions;
    const uint32_t difference = node ^ destination;
    if (level == goal_level)
        return difference ? BH_PORT_CUBE + (uint32_t)__builtin_ctz(difference) : BH_PORT_LOCAL;
    const uint32_t down = goal_level < level;
    const uint32_t digit = difference >> (level - down) * digit_bits & ((1U << digit_bits) - 1);
    return BH_PORT_BANYAN + 2 * digit + down;
}

/* What a router does: its path table's entry, or the rule if that is 0 or `table` is NULL. */
static inline uint32_t bh_route_by_table(const uint8_t *table, uint32_t dimensions,
                                         uint32_t digit_bits, uint32_t node, uint32_t destination)
{
    const uint32_t entry = table ? table[destination % BH_PATH_ENTRIES] : 0;
    return entry ? entry : bh_route(dimensions, digit_bits, node, destination);
}
