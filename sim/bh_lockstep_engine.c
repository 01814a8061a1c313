#include "sim/bh_lockstep_engine.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/bh_bits.h"
#include "sim/bh_inspect.h"
#include "sim/wave/bh_wave.h"

enum { RTL, TWIN };
enum {
    STRIDE_BITS = 14,         /* Strides have up to this many bits, each length as likely. */
    LOOKS_PER_FULL_LOOK = 16, /* The others leave out the memories. */
    LOOKS_PER_REPLAY = 128,
};

typedef struct {
    bh_engine_t engine;
    bh_engine_t *sides[2];
    bh_engine_options_t options;
    bh_firmware_t firmware;
    bh_journal_t journal;
    uint64_t looks, next_look;
    uint64_t last_equal; /* The cycle of the last full look. */
} lockstep_t;

static bh_status_t create_sides(bh_engine_t *sides[2], bh_engine_options_t options,
                                bh_firmware_t firmware, bh_error_t *err)
{
    options.kind = BH_ENGINE_RTL;
    BH_TRY(bh_engine_create(&sides[RTL], &options, firmware, err));
    options.kind = BH_ENGINE_CSIM;
    options.wave = NULL;
    options.link_flits = NULL;
    return bh_engine_create(&sides[TWIN], &options, firmware, err);
}

static void destroy(bh_engine_t *engine)
{
    lockstep_t *lockstep = (lockstep_t *)engine;
    bh_engine_destroy(lockstep->sides[RTL]);
    bh_engine_destroy(lockstep->sides[TWIN]);
    bh_journal_release(&lockstep->journal);
    free((void *)lockstep->firmware.image);
    free(lockstep);
}

/* The engines were equal in one cycle, and differ in another. */
typedef struct {
    uint64_t equal, unequal;
    bh_difference_t difference;
} window_t;

/* Runs again from reset, and looks more often inside the window. False if that shows nothing. */
static bool narrow(const lockstep_t *lockstep, window_t *window)
{
    bh_engine_options_t options = lockstep->options;
    options.wave = NULL;
    options.link_flits = NULL;
    bh_engine_t *sides[2] = {NULL, NULL};
    size_t next[2] = {0, 0};
    const uint64_t stride = (window->unequal - window->equal) / LOOKS_PER_REPLAY + 1;
    bool running = create_sides(sides, options, lockstep->firmware, NULL) == BH_OK, found = false;
    for (uint64_t equal = window->equal; running && !found && equal < window->unequal;) {
        const uint64_t cycle = equal + stride < window->unequal ? equal + stride : window->unequal;
        for (int side = RTL; side <= TWIN; side++)
            running &= bh_journal_replay(&lockstep->journal, &next[side], sides[side], cycle,
                                         side == TWIN, NULL) == BH_OK;
        found = running && bh_state_differs(sides, true, &window->difference);
        if (found) {
            window->equal = equal;
            window->unequal = cycle;
        }
        equal = cycle;
    }
    bh_engine_destroy(sides[RTL]);
    bh_engine_destroy(sides[TWIN]);
    return found;
}

static bh_status_t report(const lockstep_t *lockstep, window_t window, bh_error_t *err)
{
    while (window.unequal - window.equal > 1 && !lockstep->journal.incomplete &&
           narrow(lockstep, &window))
        ;
    char note[160] = "";
    if (window.unequal - window.equal > 1)
        snprintf(note, sizeof note,
                 "\n  note:  they were equal at cycle %" PRIu64 ", and looking in between hides "
                 "the difference: suspect the tuned path",
                 window.equal);
    const bh_advice_t advice =
        bh_wave_advise(&lockstep->options, window.difference.block, window.difference.instance,
                       window.equal, window.unequal);
    return BH_FAIL(err, BH_ERR_MISMATCH,
                   "the RTL and the twin first differ at cycle %" PRIu64 "\n  where: %s\n"
                   "  rtl:   0x%" PRIx64 "\n  csim:  0x%" PRIx64 "%s%s",
                   window.unequal, window.difference.where, window.difference.values[RTL],
                   window.difference.values[TWIN], note, advice.text);
}

/* Takes the status of the RTL's step. An assertion often fails well after the fault, so a
 * difference before it is the better clue. */
static bh_status_t after_rtl(lockstep_t *lockstep, bh_status_t status, bh_error_t *err)
{
    if (status == BH_OK)
        return BH_OK;
    lockstep->engine.cycle = lockstep->sides[RTL]->cycle;
    window_t window = {.equal = lockstep->last_equal, .unequal = lockstep->engine.cycle - 1};
    if (status != BH_ERR_MISMATCH || !err || lockstep->journal.incomplete ||
        !narrow(lockstep, &window))
        return status;
    bh_error_t difference;
    const bh_error_t assertion = *err;
    report(lockstep, window, &difference);
    return BH_FAIL(err, status, "%s\n  later: %.*s", difference.message,
                   (int)strcspn(assertion.message, "\n"), assertion.message);
}

static bool counts_differ(bh_engine_t *const sides[2], bh_difference_t *found)
{
    for (uint32_t cp = 0; cp < sides[RTL]->machine.h; cp++) {
        for (uint32_t slot = 0; slot < sides[RTL]->machine.slots; slot++) {
            for (int side = RTL; side <= TWIN; side++)
                found->values[side] = sides[side]->ops->retired(sides[side], cp, slot);
            if (found->values[RTL] != found->values[TWIN]) {
                snprintf(found->where, sizeof found->where,
                         "instructions retired under CP %u in slot %u", cp, slot);
                return true;
            }
        }
    }
    return false;
}

static bh_status_t look(lockstep_t *lockstep, bool full, bh_error_t *err)
{
    bh_engine_t *const *sides = lockstep->sides;
    for (int side = RTL; side <= TWIN; side++)
        BH_TRY(sides[side]->ops->settle(sides[side], err));
    lockstep->engine.tuned_instructions = sides[TWIN]->tuned_instructions;
    lockstep->engine.system_memory = sides[RTL]->system_memory;

    bh_difference_t difference;
    if (bh_state_differs(sides, full, &difference) || counts_differ(sides, &difference))
        return report(lockstep,
                      (window_t){lockstep->last_equal, lockstep->engine.cycle, difference}, err);
    if (full)
        lockstep->last_equal = lockstep->engine.cycle;
    return BH_OK;
}

static bh_status_t look_if_due(lockstep_t *lockstep, bh_error_t *err)
{
    if (lockstep->engine.cycle < lockstep->next_look)
        return BH_OK;
    const uint64_t random =
        bh_mix_bits(bh_mix_bits(lockstep->options.lockstep_seed) + ++lockstep->looks);
    const uint32_t bits = (uint32_t)(random >> 32) % (STRIDE_BITS + 1);
    lockstep->next_look = lockstep->engine.cycle + 1 + random % (UINT64_C(1) << bits);
    return look(lockstep, lockstep->looks % LOOKS_PER_FULL_LOOK == 1, err);
}

static bh_status_t advance(bh_engine_t *engine, uint64_t until, uint32_t wake, uint32_t *signals,
                           bh_error_t *err)
{
    lockstep_t *lockstep = (lockstep_t *)engine;
    bh_engine_t *rtl = lockstep->sides[RTL], *twin = lockstep->sides[TWIN];
    do {
        BH_TRY(look_if_due(lockstep, err));
        const uint64_t stop = until < lockstep->next_look ? until : lockstep->next_look;
        uint32_t rtl_signals = 0;
        BH_TRY(twin->ops->advance(twin, stop, wake, signals, err));
        BH_TRY(after_rtl(
            lockstep,
            rtl->ops->advance(rtl, twin->cycle, wake & ~BH_SIGNAL_IDLE, &rtl_signals, err), err));
        const bool agree = rtl->cycle == twin->cycle && rtl_signals == (*signals & ~BH_SIGNAL_IDLE);
        engine->cycle = twin->cycle;
        if (!agree) {
            BH_TRY(rtl->ops->advance(rtl, twin->cycle, 0, &rtl_signals, err));
            BH_TRY(look(lockstep, true, err));
            return BH_FAIL(err, BH_ERR_MISMATCH,
                           "the RTL and the twin signalled the monitor in different cycles, at or "
                           "before cycle %" PRIu64,
                           engine->cycle);
        }
    } while (!(*signals & wake) && engine->cycle < until);
    return BH_OK;
}

static bh_status_t bus(bh_engine_t *engine, bh_request_t request, uint32_t *data, bh_error_t *err)
{
    lockstep_t *lockstep = (lockstep_t *)engine;
    bh_journal_add(&lockstep->journal,
                   (bh_deed_t){.kind = BH_DEED_BUS, .cycle = engine->cycle, .request = request});
    uint32_t replies[2];
    bh_engine_t *rtl = lockstep->sides[RTL], *twin = lockstep->sides[TWIN];
    BH_TRY(after_rtl(lockstep, rtl->ops->bus(rtl, request, &replies[RTL], err), err));
    BH_TRY(twin->ops->bus(twin, request, &replies[TWIN], err));
    engine->cycle++;
    *data = replies[RTL];
    return replies[RTL] == replies[TWIN] ? look_if_due(lockstep, err) : look(lockstep, true, err);
}

static void write_memory(bh_engine_t *engine, uint32_t address, const void *data, size_t bytes)
{
    lockstep_t *lockstep = (lockstep_t *)engine;
    bh_journal_add(&lockstep->journal, (bh_deed_t){.kind = BH_DEED_WRITE,
                                                   .cycle = engine->cycle,
                                                   .address = address,
                                                   .bytes = bytes,
                                                   .data = (void *)data});
    for (int side = RTL; side <= TWIN; side++)
        lockstep->sides[side]->ops->write_memory(lockstep->sides[side], address, data, bytes);
}

/* Results come from the RTL. The next full look holds the twin to them. */
static bh_engine_t *rtl_of(bh_engine_t *engine)
{
    return ((lockstep_t *)engine)->sides[RTL];
}

static void read_memory(bh_engine_t *engine, uint32_t address, void *data, size_t bytes)
{
    rtl_of(engine)->ops->read_memory(rtl_of(engine), address, data, bytes);
}

static uint64_t retired(bh_engine_t *engine, uint32_t cp, uint32_t slot)
{
    return rtl_of(engine)->ops->retired(rtl_of(engine), cp, slot);
}

static bh_view_t view(bh_engine_t *engine, uint32_t register_index, uint32_t instance)
{
    return rtl_of(engine)->ops->view(rtl_of(engine), register_index, instance);
}

static void reevaluate(bh_engine_t *engine)
{
    rtl_of(engine)->ops->reevaluate(rtl_of(engine));
}

static bh_status_t settle(bh_engine_t *engine, bh_error_t *err)
{
    return look((lockstep_t *)engine, true, err);
}

/* A sum over what the test ports show, so that the order of the ejected flits does not count. */
static uint64_t digest(const bh_test_ports_t *ports)
{
    uint64_t sum = 0;
    for (uint32_t i = 0; i < ports->offer_count; i++)
        sum += ports->offers[i].taken * bh_mix_bits(~(uint64_t)i);
    for (uint32_t i = 0; i < ports->ejected_count; i++)
        sum += bh_mix_bits(bh_mix_bits(ports->ejected[i].node + 1) ^
                           bh_flit_bits(ports->ejected[i].flit));
    return sum;
}

static bh_status_t exchange(bh_engine_t *engine, bh_test_ports_t *ports, bh_error_t *err)
{
    lockstep_t *lockstep = (lockstep_t *)engine;
    uint64_t digests[2];
    if (ports->offer_count)
        bh_journal_add(&lockstep->journal,
                       (bh_deed_t){.kind = BH_DEED_OFFERS,
                                   .cycle = engine->cycle,
                                   .bytes = ports->offer_count * sizeof *ports->offers,
                                   .data = ports->offers});
    for (int side = RTL; side <= TWIN; side++) {
        BH_TRY(lockstep->sides[side]->ops->exchange(lockstep->sides[side], ports, err));
        digests[side] = digest(ports);
    }
    if (digests[RTL] == digests[TWIN])
        return BH_OK;
    BH_TRY(look(lockstep, true, err));
    return BH_FAIL(err, BH_ERR_MISMATCH,
                   "the RTL and the twin differ at the test ports in cycle %" PRIu64,
                   engine->cycle);
}

static const bh_engine_ops_t ops = {destroy, advance, bus,  write_memory, read_memory,
                                    retired, settle,  view, reevaluate,   exchange};

void bh_lockstep_plant(bh_engine_t *engine, bh_fault_t fault)
{
    lockstep_t *lockstep = (lockstep_t *)engine;
    bh_journal_add(&lockstep->journal,
                   (bh_deed_t){.kind = BH_DEED_FAULT, .cycle = engine->cycle, .fault = fault});
    bh_fault_apply(lockstep->sides[TWIN], fault);
}

bh_status_t bh_lockstep_engine_create(bh_engine_t **out, const bh_engine_options_t *options,
                                      bh_firmware_t firmware, bh_error_t *err)
{
    BH_TRY(bh_rtl_check_registers(false, err));
    lockstep_t *lockstep = calloc(1, sizeof *lockstep);
    if (!lockstep)
        return BH_OUT_OF_MEMORY(err);
    uint8_t *image = malloc(firmware.bytes + 1);
    lockstep->options = *options;
    lockstep->next_look = options->rtl_from;
    lockstep->firmware = (bh_firmware_t){image, firmware.bytes};
    const bh_status_t status =
        image ? create_sides(lockstep->sides, *options, firmware, err) : BH_OUT_OF_MEMORY(err);
    if (status != BH_OK) {
        destroy(&lockstep->engine);
        return status;
    }
    memcpy(image, firmware.image, firmware.bytes);
    lockstep->engine = (bh_engine_t){.ops = &ops,
                                     .machine = options->machine,
                                     .system_memory = lockstep->sides[RTL]->system_memory};
    *out = &lockstep->engine;
    return BH_OK;
}
