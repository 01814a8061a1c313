#include "csim/tuned/bh_tuned.h"

#include <stdlib.h>
#include <string.h>

#include "csim/tuned/bh_claims.h"

struct bh_tuned {
    bh_twin_t *twin;
    bh_claims_t claims;
    bh_partition_t *leaping[BH_MAX_LEVELS * BH_MAX_SLOTS];
    uint32_t leaping_count;
    bh_in_flight_t *scratch; /* Zero between uses. */
    uint64_t instructions;
};

static const bh_vector_unit_t *best_unit(bool may_use_avx2)
{
#ifdef __x86_64__
    if (may_use_avx2 && __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") &&
        __builtin_cpu_supports("bmi") && __builtin_cpu_supports("bmi2"))
        return &bh_vector_unit_avx2;
#endif
    (void)may_use_avx2;
    return &bh_vector_unit_portable;
}

bh_tuned_t *bh_tuned_create(bh_twin_t *twin, bool may_use_avx2, uint32_t threads)
{
    bh_tuned_t *tuned = calloc(1, sizeof *tuned);
    bh_in_flight_t *scratch = calloc(1, bh_twin_in_flight_bytes(twin));
    if (!tuned || !scratch) {
        free(tuned);
        free(scratch);
        return NULL;
    }
    tuned->twin = twin;
    tuned->claims.host =
        (bh_host_t){best_unit(may_use_avx2), threads > 1 ? bh_workers_create(threads) : NULL};
    tuned->scratch = scratch;
    return tuned;
}

void bh_tuned_destroy(bh_tuned_t *tuned)
{
    if (!tuned)
        return;
    bh_claims_drop_all(&tuned->claims);
    bh_workers_destroy(tuned->claims.host.workers);
    free(tuned->scratch);
    free(tuned);
}

/* Steps the partition alone through the part of a leap that has passed, then adds the traffic that
 * this leaves on the buses to everybody else's. */
static void replay(bh_tuned_t *tuned, bh_partition_t *partition)
{
    bh_twin_t *twin = tuned->twin;
    bh_scope_t scope = {.in_flight = tuned->scratch, .busy_routers = &partition->busy_routers};
    scope.slots[partition->cp] = (uint8_t)(1U << partition->slot);
    if (partition->cycle == twin->cycle)
        scope.in_flight = twin->plain.in_flight;
    for (uint32_t level = 0; level < partition->box.levels; level++)
        scope.in_flight->pes_awake[partition->cp + level] = true;
    if (partition->cycle == twin->cycle)
        return;

    for (uint64_t cycle = partition->cycle; cycle < twin->cycle; cycle++)
        bh_twin_step_scope(twin, &scope, (uint32_t)(cycle % twin->straps.slots));
    uint8_t *all = (uint8_t *)twin->plain.in_flight, *own = (uint8_t *)tuned->scratch;
    const size_t bytes = bh_twin_in_flight_bytes(twin);
    for (size_t i = 0; i < bytes; i++)
        all[i] |= own[i];
    memset(own, 0, bytes);
}

static void hand_back(bh_tuned_t *tuned, bh_partition_t *partition)
{
    bh_twin_t *twin = tuned->twin;
    partition->leaper->end(partition);
    partition->leaper = NULL;
    twin->retired[partition->cp][partition->slot] += partition->retired;
    tuned->instructions += partition->retired;
    partition->retired = 0;

    replay(tuned, partition);
    bh_partition_return_routers(partition);
    twin->plain.slots[partition->cp] |= 1U << partition->slot;
    for (uint32_t i = 0; i < tuned->leaping_count; i++)
        if (tuned->leaping[i] == partition)
            tuned->leaping[i] = tuned->leaping[--tuned->leaping_count];
}

static void hand_back_clashes(bh_tuned_t *tuned, bh_footprint_t access, const bh_partition_t *own)
{
    for (uint32_t i = tuned->leaping_count; i-- > 0;) {
        bh_partition_t *partition = tuned->leaping[i];
        const bh_footprint_t leap = partition->footprint;
        if (partition != own && (access.writes || leap.writes) && access.first < leap.end &&
            leap.first < access.end)
            hand_back(tuned, partition);
    }
}

/* False if the partition went back to the plain path instead. */
static bool plan_leap(bh_tuned_t *tuned, bh_partition_t *partition)
{
    partition->footprint = (bh_footprint_t){0};
    const uint64_t frames = partition->leaper->plan(partition);
    if (frames == 0) {
        hand_back(tuned, partition);
        return false;
    }
    partition->due = partition->cycle + frames * tuned->twin->straps.slots;
    const uint32_t leaping_count = tuned->leaping_count;
    if (partition->footprint.end)
        hand_back_clashes(tuned, partition->footprint, partition);
    return tuned->leaping_count == leaping_count;
}

static bh_partition_t *first_due(const bh_tuned_t *tuned)
{
    bh_partition_t *first = NULL;
    for (uint32_t i = 0; i < tuned->leaping_count; i++)
        if (!first || tuned->leaping[i]->due < first->due)
            first = tuned->leaping[i];
    return first;
}

/* Makes a leap that ends in the present cycle. False if the plain path got work from it. */
static bool leap(bh_tuned_t *tuned, bh_partition_t *partition)
{
    partition->leaper->leap(partition);
    partition->cycle = partition->due;
    return plan_leap(tuned, partition);
}

static void make_due_leaps(bh_tuned_t *tuned)
{
    for (bh_partition_t *first; (first = first_due(tuned)) && first->due == tuned->twin->cycle;)
        leap(tuned, first);
}

static void try_to_take(bh_tuned_t *tuned, bh_partition_t *partition)
{
    const bh_context_t *context = partition->context;
    const bh_leaper_t *leaper = context->command == BH_COMMAND_SIMD   ? &bh_simd_leaper
                                : context->command == BH_COMMAND_MIMD ? &bh_mimd_leaper
                                : bh_context_moves_data(context)      ? &bh_dma_leaper
                                                                      : NULL;
    if (!leaper || (leaper != &bh_dma_leaper && !bh_partition_has_one_stream(partition)) ||
        !leaper->begin(partition))
        return;
    partition->leaper = leaper;
    partition->cycle = tuned->twin->cycle;
    bh_partition_take_routers(partition);
    tuned->twin->plain.slots[partition->cp] &= ~(1U << partition->slot);
    tuned->leaping[tuned->leaping_count++] = partition;
    plan_leap(tuned, partition);
}

static void watch_memory_request(bh_tuned_t *tuned, bh_request_t request)
{
    const uint64_t first = bh_system_offset(request.address);
    if (request.valid)
        hand_back_clashes(tuned, (bh_footprint_t){first, first + 4, request.write}, NULL);
}

static void watch_cp_request(bh_tuned_t *tuned, uint32_t cp, bh_request_t request)
{
    const uint32_t slot = bh_requested_slot(request);
    if (bh_is_system_address(request.address))
        watch_memory_request(tuned, request);
    if (slot == BH_MAX_SLOTS)
        return;
    bh_partition_t *partition = tuned->claims.partitions[cp][slot];
    if (partition && partition->leaper)
        hand_back(tuned, partition);
    if (request.write && request.address % BH_CONTEXT_STRIDE == BH_CONTEXT_COMMAND &&
        !bh_claims_admit(&tuned->claims, tuned->twin, cp, slot, request.data)) {
        bh_tuned_settle(tuned);
        bh_claims_drop_all(&tuned->claims);
    }
}

void bh_tuned_prepare_cycle(bh_tuned_t *tuned)
{
    bh_twin_t *twin = tuned->twin;
    const uint32_t levels = twin->straps.levels;
    make_due_leaps(tuned);
    for (uint32_t cp = 0; cp < levels; cp++) {
        bh_partition_t *partition = tuned->claims.partitions[cp][twin->turn];
        if (partition && !partition->leaper)
            try_to_take(tuned, partition);
    }

    /* Requests that arrive in this cycle are the only way in which the plain path looks. */
    if (twin->upper.cp.request.valid)
        watch_cp_request(tuned, BH_MAX_LEVELS, twin->upper.cp.request);
    for (uint32_t cp = 0; cp < levels; cp++)
        if (twin->levels[cp].cp.request.valid)
            watch_cp_request(tuned, cp, twin->levels[cp].cp.request);
    /* A partition that is handed back brings a request of its own along. */
    for (uint32_t before = 0; before != tuned->leaping_count;) {
        before = tuned->leaping_count;
        for (uint32_t cp = 0; cp < levels; cp++)
            watch_memory_request(tuned, twin->plain.in_flight->dma_requests[cp]);
    }
}

bool bh_tuned_skip(bh_tuned_t *tuned, uint64_t until)
{
    if (tuned->leaping_count == 0)
        return false;
    bh_partition_t *first = NULL;
    while ((first = first_due(tuned))->due <= until) {
        tuned->twin->cycle = first->due;
        if (!leap(tuned, first)) {
            until = tuned->twin->cycle;
            break;
        }
    }
    bh_twin_set_clock(tuned->twin, until);
    return true;
}

void bh_tuned_settle(bh_tuned_t *tuned)
{
    make_due_leaps(tuned);
    while (tuned->leaping_count)
        hand_back(tuned, tuned->leaping[0]);
}

void bh_tuned_settle_memory(bh_tuned_t *tuned, uint32_t address, size_t bytes, bool writes)
{
    const uint64_t first = bh_system_offset(address);
    make_due_leaps(tuned);
    hand_back_clashes(tuned, (bh_footprint_t){first, first + bytes, writes}, NULL);
}

uint64_t bh_tuned_instructions(const bh_tuned_t *tuned)
{
    return tuned->instructions;
}
