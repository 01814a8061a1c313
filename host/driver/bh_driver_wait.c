/* Runs the machine in slices, until a task ends, a limit is reached or a hang is proved. */
#include <inttypes.h>

#include "base/bh_clock.h"
#include "host/driver/bh_driver_state.h"
#include "host/driver/bh_explain.h"
#include "host/driver/bh_hang.h"

enum { FIRST_SLICE = 1024 };

/* Each way of looking for a hang costs about as much as this many cycles, and is tried ever more
 * rarely. The first reasons about single cores; the second compares the whole machine's states. */
static const uint64_t first_hang_probe = 1 << 19, first_full_probe = 1 << 23;
static const uint64_t longest_slice = 1 << 18;
static const double progress_seconds = 0.1;

void bh_driver_start_clocks(bh_driver_t *driver)
{
    driver->slice = FIRST_SLICE;
    driver->next_hang_probe = first_hang_probe;
    driver->created = driver->last_progress = bh_seconds_now();
}

void bh_driver_note_completion(bh_driver_t *driver)
{
    driver->next_hang_probe = first_hang_probe;
    driver->last_event = driver->engine->cycle;
}

/* Adds to the message in *err where each task has got to. */
static bh_status_t give_up(bh_driver_t *driver, bh_error_t *err)
{
    BH_TRY(bh_oversight_describe(&driver->oversight, driver->engine, NULL, err));
    return BH_ERR_LIMIT;
}

bh_status_t bh_driver_check_limits(bh_driver_t *driver, bh_error_t *err)
{
    const bh_driver_options_t *options = &driver->options;
    const uint64_t cycle = driver->engine->cycle;
    const double now = bh_seconds_now();
    if (options->max_cycles && cycle >= options->max_cycles) {
        bh_error_set(err, "the run reached its limit of %" PRIu64 " cycles; raise --max-cycles",
                     options->max_cycles);
        return give_up(driver, err);
    }
    if (options->timeout_seconds > 0 && now - driver->created >= options->timeout_seconds) {
        bh_error_set(
            err, "the run reached its limit of %g seconds at cycle %" PRIu64 "; raise --timeout",
            options->timeout_seconds, cycle);
        return give_up(driver, err);
    }
    if (options->on_progress && now - driver->last_progress >= progress_seconds) {
        driver->last_progress = now;
        if (!options->on_progress(options->user, cycle)) {
            bh_error_set(err, "the run was interrupted at cycle %" PRIu64, cycle);
            return give_up(driver, err);
        }
    }
    return BH_OK;
}

static uint64_t earlier(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

/* Sets *stuck, or fails if nothing but the monitor's patience could end the wait. */
static bh_status_t probe(bh_driver_t *driver, uint64_t until, uint32_t wake, bool *stuck,
                         bh_error_t *err)
{
    bh_engine_t *engine = driver->engine;
    const bool is_full = driver->next_hang_probe >= first_full_probe;
    uint64_t period = 0;
    driver->next_hang_probe *= 4;
    if (!bh_driver_has_word_pending(driver))
        BH_TRY(bh_oversight_find_stuck(&driver->oversight, engine, stuck, err));
    if (!(wake & BH_SIGNAL_IDLE))
        return BH_OK;
    if (!*stuck && is_full)
        BH_TRY(bh_hang_probe(engine, until, wake, &period, err));
    if (!*stuck && !period)
        return BH_OK;
    bh_error_set(err,
                 "the machine hangs: at cycle %" PRIu64 " it is in a loop that it cannot leave",
                 engine->cycle);
    return give_up(driver, err);
}

/* Runs for a slice of some hundredths of a second at most. Looks for a hang unless `stuck` is NULL.
 */
static bh_status_t run_slice(bh_driver_t *driver, uint64_t until, uint32_t wake, uint32_t *signals,
                             bool *stuck, bh_error_t *err)
{
    bh_engine_t *engine = driver->engine;
    if (driver->options.max_cycles)
        until = earlier(until, driver->options.max_cycles);
    const uint64_t probe_at = stuck ? driver->last_event + driver->next_hang_probe : BH_FOREVER;
    if (stuck && engine->cycle >= probe_at)
        return probe(driver, until, wake, stuck, err);

    const uint64_t slice_end = engine->cycle + driver->slice;
    const double start = bh_seconds_now();
    BH_TRY(engine->ops->advance(engine, earlier(earlier(until, slice_end), probe_at), wake, signals,
                                err));
    if (bh_seconds_now() - start > progress_seconds / 2)
        driver->slice = driver->slice / 8 + 1;
    else if (engine->cycle == slice_end && driver->slice < longest_slice)
        driver->slice *= 2;
    return BH_OK;
}

static bh_status_t await(bh_driver_t *driver, uint64_t until, bool probes, bh_driver_event_t *event,
                         bh_error_t *err)
{
    *event = (bh_driver_event_t){0};
    while (!event->completed && !event->stuck && driver->engine->cycle < until) {
        bh_driver_task_t *unsent = bh_driver_next_to_send(driver);
        const uint32_t wake = BH_SIGNAL_MESSAGE | BH_SIGNAL_TRAP | (unsent ? BH_SIGNAL_ROOM : 0) |
                              (until == BH_FOREVER ? BH_SIGNAL_IDLE : 0);
        uint32_t signals = 0;
        BH_TRY(bh_driver_check_limits(driver, err));
        BH_TRY(run_slice(driver, until, wake, &signals, probes ? &event->stuck : NULL, err));
        if (signals & BH_SIGNAL_TRAP)
            return bh_explain_firmware_trap(driver->engine, driver->oversight.software.firmware,
                                            err);
        if (signals & BH_SIGNAL_MESSAGE) {
            BH_TRY(bh_driver_receive(driver, event, err));
        } else if (unsent && (signals & BH_SIGNAL_ROOM)) {
            BH_TRY(bh_driver_send(driver, unsent, err));
        } else if (signals & BH_SIGNAL_IDLE) {
            bh_error_set(err, "the machine hangs: at cycle %" PRIu64 " every core is asleep",
                         driver->engine->cycle);
            return give_up(driver, err);
        }
    }
    /* Reading the last message may have taken the run past its limit. */
    if (driver->options.max_cycles && driver->engine->cycle > driver->options.max_cycles)
        return bh_driver_check_limits(driver, err);
    return BH_OK;
}

bh_status_t bh_driver_wait(bh_driver_t *driver, uint64_t until, bh_driver_event_t *event,
                           bh_error_t *err)
{
    /* A machine that only waits for the monitor's next move is not hanging. */
    return await(driver, until, until == BH_FOREVER, event, err);
}

bh_status_t bh_driver_wait_unless_stuck(bh_driver_t *driver, uint64_t until,
                                        bh_driver_event_t *event, bh_error_t *err)
{
    return await(driver, until, true, event, err);
}
