/* When the machine stops for gdb.
 *
 * A stop comes before the cycle in which a core would execute, so writes act as expected. To get
 * past a breakpoint, gdb takes it out and steps one thread while it holds the others. The machine
 * has one clock, and the other lanes would pass unseen. So that step is only forecast: gdb sees the
 * thread one instruction ahead, and the others still stand at the breakpoint. */
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "sim/gdb/bh_gdb_session.h"
#include "sim/observe/bh_endless.h"

enum { INTERRUPT = 2, ILLEGAL = 4, TRAP = 5, ABORT = 6, BUS_ERROR = 10, SEGMENTATION_FAULT = 11 };
enum { CYCLES_BETWEEN_POLLS = 256 };

static bool is_resumed(const bh_gdb_t *gdb, uint32_t core)
{
    return gdb->resumed.others_run || gdb->resumed.core == core;
}

static bool is_stepped(const bh_gdb_t *gdb, uint32_t core)
{
    return gdb->resumed.steps && gdb->resumed.core == core;
}

static bool find_watchpoint(const bh_gdb_points_t *points, uint32_t core, uint32_t address,
                            uint32_t bytes, bool writes, bh_gdb_stop_t *stop)
{
    static const char *const names[] = {
        [BH_POINT_WRITE] = "watch", [BH_POINT_READ] = "rwatch", [BH_POINT_ACCESS] = "awatch"};
    for (const bh_gdb_point_t *point = points->at; point < points->at + points->count; point++) {
        const bool starts_inside = address - point->address < point->bytes;
        if (point->inserted && point->core == core &&
            (point->type == BH_POINT_ACCESS ||
             point->type == (writes ? BH_POINT_WRITE : BH_POINT_READ)) &&
            (starts_inside || point->address - address < bytes)) {
            *stop = (bh_gdb_stop_t){.core = core, .signal = TRAP};
            snprintf(stop->reason, sizeof stop->reason, "%s:%x;", names[point->type],
                     starts_inside ? address : point->address);
            return true;
        }
    }
    return false;
}

static bool find_point(const bh_gdb_t *gdb, const bh_gdb_points_t *points, const bh_step_t *step,
                       bh_gdb_stop_t *stop)
{
    for (const bh_gdb_point_t *point = points->at; point < points->at + points->count; point++) {
        if (point->address == step->pc && point->type <= BH_POINT_HARD_BREAK && point->inserted &&
            !gdb->threads[step->core].taken_along) {
            *stop = (bh_gdb_stop_t){.core = step->core, .signal = TRAP};
            snprintf(stop->reason, sizeof stop->reason, "%cwbreak:;", point->type ? 'h' : 's');
            return true;
        }
    }
    return (step->access == BH_ACCESS_LOAD || step->access == BH_ACCESS_STORE) &&
           find_watchpoint(points, step->core, step->address, step->bytes,
                           step->access == BH_ACCESS_STORE, stop);
}

/* Has gdb exchange its kernel's symbols. It then sets its breakpoints anew, and resumes. */
static bool announce(bh_gdb_t *gdb, uint32_t core, bh_gdb_file_t *kernel, bh_gdb_stop_t *stop)
{
    bh_gdb_change_kernel(gdb, kernel);
    *stop = (bh_gdb_stop_t){.core = core, .signal = TRAP, .reason = "library:;"};
    return true;
}

static bool find_stop_at(bh_gdb_t *gdb, const bh_step_t *step, bh_gdb_stop_t *stop)
{
    if (!is_resumed(gdb, step->core) || gdb->threads[step->core].ahead)
        return false;
    bh_gdb_file_t *kernel = bh_gdb_kernel_of(gdb, step->task);
    if (!kernel)
        return find_point(gdb, &gdb->points, step, stop);

    uint64_t *announced = &gdb->announced[step->task - gdb->cycle->cores.software->tasks];
    if (kernel != gdb->kernel && gdb->resumed.steps)
        return false;
    const bool is_new = *announced != step->task->serial;
    *announced = step->task->serial;
    if (kernel == gdb->kernel)
        return find_point(gdb, &gdb->points, step, stop);
    return (is_new || find_point(gdb, &kernel->points, step, stop)) &&
           announce(gdb, step->core, kernel, stop);
}

static const bh_step_t *step_of(const bh_cycle_t *cycle, uint32_t core)
{
    for (const bh_step_t *step = cycle->steps; step < cycle->steps + cycle->step_count; step++)
        if (step->core == core)
            return step;
    return NULL;
}

static bool step_ahead(bh_gdb_t *gdb, const bh_step_t *step)
{
    bh_gdb_thread_t *thread = &gdb->threads[step->core];
    bh_forecast_t *ahead = thread->ahead ? NULL : malloc(sizeof *ahead);
    if (ahead)
        bh_forecast_start(ahead, &gdb->cycle->cores, step->core);
    if (!ahead || !bh_forecast_step(ahead, &step->instruction)) {
        free(ahead);
        return false;
    }
    thread->ahead = ahead;
    thread->written = 0;
    return true;
}

/* Someone who steps through a lane's code does not want to hear that its neighbours are there too.
 */
static void take_lanes_along(bh_gdb_t *gdb, const bh_step_t *lead)
{
    const bh_cycle_t *cycle = gdb->cycle;
    for (const bh_step_t *step = cycle->steps; step < cycle->steps + cycle->step_count; step++)
        gdb->threads[step->core].taken_along |=
            step != lead && step->pc == lead->pc && step->task == lead->task;
}

static bool find_due_stop(bh_gdb_t *gdb, bh_gdb_stop_t *stop)
{
    if (gdb->due.signal && is_resumed(gdb, gdb->due.core)) {
        bh_gdb_file_t *kernel =
            bh_gdb_kernel_of(gdb, bh_core_task(&gdb->cycle->cores, gdb->due.core));
        if (kernel && kernel != gdb->kernel)
            return announce(gdb, gdb->due.core, kernel, stop);
        *stop = gdb->due;
        gdb->due.signal = 0;
        return true;
    }
    *stop = (bh_gdb_stop_t){.core = gdb->resumed.core, .signal = TRAP};
    return gdb->step_is_done && gdb->resumed.steps;
}

static bool find_stop(bh_gdb_t *gdb, bh_gdb_stop_t *stop)
{
    const bh_cycle_t *cycle = gdb->cycle;
    if (find_due_stop(gdb, stop))
        return true;
    if (!cycle->step_count)
        return false;
    /* The thread in hand comes first, so that `next` and `finish` end without a round of lanes. */
    const bh_step_t *own = step_of(cycle, gdb->resumed.steps ? gdb->resumed.core : gdb->last.core);
    if (own && find_stop_at(gdb, own, stop))
        return true;
    if (own && gdb->resumed.steps && !gdb->resumed.others_run && step_ahead(gdb, own)) {
        *stop = (bh_gdb_stop_t){.core = own->core, .signal = TRAP};
        return true;
    }
    if (own && (gdb->resumed.steps || gdb->resumed.steps_over_call) && gdb->resumed.others_run)
        take_lanes_along(gdb, own);
    for (const bh_step_t *step = cycle->steps; step < cycle->steps + cycle->step_count; step++)
        if (find_stop_at(gdb, step, stop))
            return true;
    return false;
}

/* The core that the user most likely wants to see. */
static uint32_t busiest_core(const bh_gdb_t *gdb)
{
    const bh_cores_t *cores = &gdb->cycle->cores;
    if (!gdb->resumed.others_run)
        return gdb->resumed.core;
    uint32_t best = cores->pes, best_ballot = UINT32_MAX;
    for (uint32_t core = 0; core < cores->count; core++) {
        const uint32_t ballot = core < cores->pes ? bh_core_ballot(cores, core) : UINT32_MAX - 1;
        if (*cores->at[core].status == BH_CORE_RUNNING && ballot < best_ballot) {
            best = core;
            best_ballot = ballot;
        }
    }
    return best;
}

static bool is_open(const bh_gdb_t *gdb)
{
    return gdb->link.socket >= 0;
}

static void serve_stops(bh_gdb_t *gdb)
{
    for (bh_gdb_stop_t stop; is_open(gdb) && find_stop(gdb, &stop);) {
        /* gdb takes a watchpoint's stop to come before the write, and steps. A flit has landed. */
        const bool landed = strstr(stop.reason, "watch") && gdb->landed;
        gdb->landed &= !landed;
        bh_gdb_serve(gdb, stop);
        gdb->step_is_done = landed && is_stepped(gdb, stop.core);
    }
}

static bh_status_t attach(bh_gdb_t *gdb, bh_cycle_t *cycle, bh_error_t *err)
{
    gdb->threads = calloc(cycle->cores.count, sizeof *gdb->threads);
    if (!gdb->threads)
        return BH_OUT_OF_MEMORY(err);
    gdb->cycle = cycle;
    gdb->core_count = cycle->cores.count;
    bh_gdb_serve(gdb, (bh_gdb_stop_t){.core = busiest_core(gdb), .signal = TRAP});
    return BH_OK;
}

static bh_status_t before(bh_observer_t *self, bh_cycle_t *cycle, bh_error_t *err)
{
    bh_gdb_t *gdb = (bh_gdb_t *)self;
    if (!gdb->cycle)
        BH_TRY(attach(gdb, cycle, err));
    if (++gdb->cycles_seen % CYCLES_BETWEEN_POLLS == 0 && bh_gdb_has_input(&gdb->link) &&
        bh_gdb_receive(&gdb->link, &gdb->request) && gdb->request.kind == BH_GDB_INTERRUPT)
        gdb->due = (bh_gdb_stop_t){.core = busiest_core(gdb), .signal = INTERRUPT};
    serve_stops(gdb);
    if (gdb->killed)
        return BH_FAIL(err, BH_ERR_LIMIT, "gdb ended the run at cycle %" PRIu64, cycle->number);
    if (!is_open(gdb))
        self->end = cycle->number + 1;
    return BH_OK;
}

static uint8_t signal_of(const bh_core_state_t *state, const bh_step_t *step)
{
    if (step->overflows)
        return SEGMENTATION_FAULT;
    const bool faults_ahead = *state->cause == BH_CAUSE_FETCH_FAULT && *state->machine_mode &&
                              step->task && step->outcome == BH_STEP_RETIRED;
    if (step->outcome != BH_STEP_TRAPPED && *state->status != BH_CORE_TRAPPED && !faults_ahead)
        return 0;
    switch (*state->cause) {
    case BH_CAUSE_ECALL: return *state->status == BH_CORE_TRAPPED ? ILLEGAL : 0;
    case BH_CAUSE_ILLEGAL: return ILLEGAL;
    case BH_CAUSE_BREAKPOINT: return TRAP;
    case BH_CAUSE_MISALIGNED_JUMP:
    case BH_CAUSE_MISALIGNED_LOAD:
    case BH_CAUSE_MISALIGNED_STORE: return BUS_ERROR;
    default: return SEGMENTATION_FAULT;
    }
}

static void follow_step(bh_gdb_t *gdb, const bh_step_t *step)
{
    const bh_core_state_t *state = &gdb->cycle->cores.at[step->core];
    bh_gdb_thread_t *thread = &gdb->threads[step->core];
    const bool ended = step->outcome == BH_STEP_RETIRED || step->outcome == BH_STEP_TRAPPED;
    if (!ended && *state->pc == step->pc)
        return;
    gdb->step_is_done |= ended && !thread->ahead && is_stepped(gdb, step->core);
    thread->taken_along = false;
    if (thread->ahead)
        bh_gdb_end_forecast(gdb, step->core, step->outcome == BH_STEP_RETIRED);

    const uint8_t signal = signal_of(state, step);
    if (signal && (!gdb->due.signal || is_stepped(gdb, step->core))) {
        gdb->due = (bh_gdb_stop_t){.core = step->core, .signal = signal};
        /* A CP's task has already left for the firmware, but has its registers still. */
        gdb->due.pc = step->task && *state->machine_mode ? step->pc : 0;
    }
}

static bh_status_t after(bh_observer_t *self, const bh_cycle_t *cycle, bh_error_t *err)
{
    (void)err;
    bh_gdb_t *gdb = (bh_gdb_t *)self;
    for (const bh_step_t *step = cycle->steps; step < cycle->steps + cycle->step_count; step++)
        follow_step(gdb, step);
    for (const bh_hop_t *hop = cycle->hops; hop < cycle->hops + cycle->hop_count; hop++)
        if (hop->from == hop->to && !gdb->due.signal)
            gdb->landed =
                find_watchpoint(&gdb->points, hop->to,
                                BH_LOCAL_BASE + 4 * (uint32_t)hop->flit.index, 4, true, &gdb->due);
    return BH_OK;
}

/* For a machine that will run no further cycle as it is. */
static void serve_due_stop(bh_gdb_t *gdb)
{
    gdb->step_is_done = false;
    gdb->resumed.others_run = true;
    for (bh_gdb_stop_t stop; is_open(gdb) && find_due_stop(gdb, &stop);)
        bh_gdb_serve(gdb, stop);
}

static void giving_up(bh_observer_t *self, const char *reason)
{
    bh_gdb_t *gdb = (bh_gdb_t *)self;
    if (!is_open(gdb))
        return;
    bh_gdb_print(&gdb->link, reason);
    gdb->due = (bh_gdb_stop_t){.core = busiest_core(gdb), .signal = ABORT};
    serve_due_stop(gdb);
}

static bh_status_t finish(bh_observer_t *self, bh_status_t status, bh_error_t *err)
{
    bh_gdb_t *gdb = (bh_gdb_t *)self;
    serve_due_stop(gdb);
    if (status != BH_OK && err)
        bh_gdb_print(&gdb->link, err->message);
    bh_gdb_begin(&gdb->link, "W%02x", status);
    bh_gdb_send(&gdb->link);
    bh_gdb_close(&gdb->link);
    return status;
}

static void destroy(bh_observer_t *self)
{
    bh_gdb_t *gdb = (bh_gdb_t *)self;
    bh_gdb_close(&gdb->link);
    for (uint32_t core = 0; core < gdb->core_count; core++)
        free(gdb->threads[core].ahead);
    for (uint32_t i = 0; i < BH_GDB_MOST_FILES; i++)
        free(gdb->files[i]);
    free(gdb->threads);
    free(gdb);
}

bh_status_t bh_gdb_create(bh_observer_t **out, const bh_gdb_options_t *options, uint16_t *port,
                          bh_error_t *err)
{
    bh_gdb_t *gdb = calloc(1, sizeof *gdb);
    if (!gdb)
        return BH_OUT_OF_MEMORY(err);
    gdb->observer = (bh_observer_t){.sees = BH_SEE_CPS | BH_SEE_PES | BH_SEE_FLITS,
                                    .from = options->from,
                                    .before = before,
                                    .after = after,
                                    .giving_up = giving_up,
                                    .finish = finish,
                                    .destroy = destroy};
    gdb->options = *options;
    gdb->link.is_cancelled = options->is_cancelled;
    gdb->resumed.others_run = true;
    const bh_status_t status = bh_gdb_listen(&gdb->link, options->port, err);
    if (status != BH_OK) {
        destroy(&gdb->observer);
        return status;
    }
    *port = gdb->link.port;
    *out = &gdb->observer;
    return BH_OK;
}
