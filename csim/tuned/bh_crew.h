/* A crew: the PEs of one partition that lie in one group of lanes, while the tuned path runs them.
 *
 * Some things are then held here instead of in the cores. Lanes at the same pc and call depth form
 * a cohort, which has one pc. A register in which all active lanes agree is held as one value.
 * Results go to spare rows, where inactive lanes do not matter and so need no mask. A register that
 * was loaded or moved points to the row that it came from, until either is written. */
#pragma once
#include "base/bh_bits.h"
#include "csim/bh_twin.h"
#include "csim/tuned/bh_undo.h"

enum { BH_VECTOR_LANES = 8, BH_GROUP_VECTORS = BH_GROUP_LANES / BH_VECTOR_LANES };

/* Row 0 is where writes to x0 go, and the others suffice for one register each. */
enum { BH_SPARE_ROWS = BH_REGISTERS };

typedef unsigned __int128 bh_lanes_t; /* A bit for each lane of a group. */

/* Runs a statement with `lane` at each lane of `lanes`. */
#define BH_FOR_EACH_LANE(lane, lanes)                                                              \
    for (uint32_t lane##_half = 0; lane##_half < BH_GROUP_LANES; lane##_half += 64)                \
        for (uint64_t lane##_left = (uint64_t)((lanes) >> lane##_half), lane = 0;                  \
             lane##_left && ((lane) = lane##_half + (uint32_t)__builtin_ctzll(lane##_left), 1);    \
             lane##_left &= lane##_left - 1)

static inline uint32_t bh_first_lane(bh_lanes_t lanes)
{
    return (uint32_t)((uint64_t)lanes ? __builtin_ctzll((uint64_t)lanes)
                                      : 64 + __builtin_ctzll((uint64_t)(lanes >> 64)));
}

typedef struct {
    bh_lanes_t lanes;
    uint32_t address; /* The pc's offset in local memory. */
    uint8_t depth;
    bool at_barrier;
} bh_cohort_t;

/* What some lanes shared when they were last active together, less what has been written since. */
typedef struct {
    bh_lanes_t lanes;
    uint64_t shared;
} bh_accord_t;

enum { BH_ACCORDS = 4 };

typedef struct bh_vector_unit bh_vector_unit_t;

typedef struct {
    /* Fixed for the life of the partition. */
    const bh_vector_unit_t *unit;
    bh_twin_t *twin;
    bh_router_set_t *busy_routers;
    bh_core_group_t *cores;
    bh_memory_row_t *memory;
    uint32_t first_node;
    uint32_t pe_bytes; /* What all of the partition have. Beyond it, the plain core decides. */
    bh_box_t box;
    bh_lanes_t members;

    /* Set while the crew runs ahead of the clock. What could not be taken back is then not done,
     * and shows in the vote as a need for attention. */
    bh_undo_t *undo;

    bool gathered;       /* Otherwise the cores hold everything, and the rest is stale. */
    bh_answer_t stopped; /* The vote of the members that are in no cohort. */
    uint64_t retired;    /* Instructions that nobody has collected yet. */
    uint32_t far_load;   /* The address of the last load whose lanes read all over memory. */
    uint32_t cohort_count;
    uint32_t active_cohorts; /* They come first. */

    /* The active lanes, in the forms that the vector unit wants. */
    bh_lanes_t active;
    uint32_t active_count;
    uint32_t active_quarters; /* A bit for each quarter of the group that has an active lane. */
    bool float_known;         /* The next two are up to date. */
    bool all_round_to_nearest, all_inexact;

    /* Sets of registers. All that is said of them holds for the active lanes. */
    uint64_t shared;   /* Their value is in `values`. */
    uint64_t rowless;  /* Shared, and in no row yet. */
    uint64_t borrowed; /* Their row is one of memory. */
    uint64_t stale;    /* The cores do not hold them yet. */
    uint64_t free_spares;
    uint64_t written; /* Since the active lanes last changed. */
    uint32_t accord_count;
    bh_accord_t accords[BH_ACCORDS]; /* Each for some of the lanes of the one before. */
    uint8_t spare_of[BH_REGISTERS];  /* Or 0. */
    uint8_t spare_users[BH_SPARE_ROWS];
    uint32_t values[BH_REGISTERS];
    const uint32_t *rows[BH_REGISTERS]; /* Where each register that is not rowless is read. */

    alignas(64) uint32_t active_mask[BH_GROUP_LANES]; /* All ones or zero. */
    uint32_t member_mask[BH_GROUP_LANES];
    uint32_t spares[BH_SPARE_ROWS][BH_GROUP_LANES];
    bh_cohort_t cohorts[BH_GROUP_LANES];
} bh_crew_t;

/* Work on all active lanes at once. It is compiled once for AVX2 and once for any processor. */
struct bh_vector_unit {
    void (*activate)(bh_crew_t *crew, bh_lanes_t lanes);
    /* Writes the stale registers back to the cores. */
    void (*flush)(bh_crew_t *crew);
    /* Executes instructions from `address` on, and stops before the first that may change a pc or
     * trap. Gives the number executed. */
    uint32_t (*run)(bh_crew_t *crew, const bh_instruction_t *code, uint32_t count,
                    uint32_t address);
    /* Has the host start to fetch what a load will read. */
    void (*prefetch)(const bh_crew_t *crew, const bh_instruction_t *load);
    bh_lanes_t (*taking)(bh_crew_t *crew, const bh_instruction_t *branch);
    /* Whether the active lanes of `row` are equal, and if so to what. */
    bool (*agree)(const bh_crew_t *crew, const uint32_t *row, uint32_t *value);
};

extern const bh_vector_unit_t bh_vector_unit_portable, bh_vector_unit_avx2;

/* Take the members' state out of the cores, and put it back. */
void bh_crew_gather(bh_crew_t *crew);
void bh_crew_scatter(bh_crew_t *crew);

/* Puts some active lanes back. They take no more part until the crew is next gathered. */
void bh_crew_dismiss(bh_crew_t *crew, bh_lanes_t lanes);

/* The lanes that run at `address`, whose cohorts become the active ones. Lowers *join to the next
 * address at which others do. */
bh_lanes_t bh_crew_lanes_at(bh_crew_t *crew, uint32_t address, uint32_t *join);

/* Does to a gathered crew what streaming the addresses from `from` up to `to` does. `code` starts
 * at `from`, and only its last instruction may need a vote. */
void bh_crew_run(bh_crew_t *crew, const bh_instruction_t *code, uint32_t from, uint32_t to,
                 bool broadcast);

/* The same for a whole block, when all lanes are active, and known to go on at `next` together. */
void bh_crew_run_certain(bh_crew_t *crew, const bh_instruction_t *code, uint32_t from, uint32_t to,
                         uint32_t next);

void bh_crew_release(bh_crew_t *crew);

/* The members' combined vote, but for the slot and the traffic. */
bh_answer_t bh_crew_vote(const bh_crew_t *crew);

static inline void bh_crew_activate(bh_crew_t *crew, bh_lanes_t lanes)
{
    if (lanes != crew->active)
        crew->unit->activate(crew, lanes);
}

static inline bool bh_crew_is_shared(const bh_crew_t *crew, uint32_t number)
{
    return crew->shared >> number & 1;
}

static inline uint32_t bh_crew_read(const bh_crew_t *crew, uint32_t number, uint32_t lane)
{
    return bh_crew_is_shared(crew, number) ? crew->values[number] : crew->rows[number][lane];
}

/* For a register that is about to get a new value, and a new row unless it is rowless. */
static inline void bh_crew_forget(bh_crew_t *crew, uint32_t number)
{
    const uint64_t others = ~(UINT64_C(1) << number);
    const uint32_t spare = crew->spare_of[number];
    crew->shared &= others;
    crew->rowless &= others;
    crew->borrowed &= others;
    crew->spare_of[number] = 0;
    if (spare && --crew->spare_users[spare] == 0)
        crew->free_spares |= UINT64_C(1) << spare;
}

static inline void bh_crew_write_shared(bh_crew_t *crew, uint32_t number, uint32_t value)
{
    const uint64_t bit = UINT64_C(1) << number;
    if (number == 0)
        return;
    crew->values[number] = value;
    if (crew->rowless & bit)
        return;
    bh_crew_forget(crew, number);
    crew->shared |= bit;
    crew->rowless |= bit;
    crew->stale |= bit;
}

/* Whether the active lanes agree in a register, looking if that is not known. */
static inline bool bh_crew_find_shared(bh_crew_t *crew, uint32_t number)
{
    if (!bh_crew_is_shared(crew, number) &&
        crew->unit->agree(crew, crew->rows[number], &crew->values[number]))
        crew->shared |= UINT64_C(1) << number;
    return bh_crew_is_shared(crew, number);
}
