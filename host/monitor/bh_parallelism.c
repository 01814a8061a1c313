#include "host/monitor/bh_parallelism.h"

#include <math.h>

#include "host/monitor/bh_monitor_state.h"

static uint32_t fastest_level(const bh_machine_t *machine)
{
    uint32_t fastest = 0;
    for (uint32_t level = 1; level < machine->h; level++)
        if (bh_machine_level_frames(machine, level) < bh_machine_level_frames(machine, fastest))
            fastest = level;
    return fastest;
}

static double speed_of(const bh_machine_t *machine, uint32_t level)
{
    return 1.0 / bh_machine_level_frames(machine, level);
}

static void note_stage(bh_parallelism_t *figures, const bh_machine_t *machine,
                       const bh_record_t *const *running, size_t count)
{
    bh_pe_group_t levels[BH_MAX_LEVELS] = {0};
    uint32_t pes = 0;
    for (uint32_t level = 0; level < machine->h; level++)
        levels[level] = (bh_pe_group_t){0, speed_of(machine, level)};
    for (size_t i = 0; i < count; i++) {
        const bh_box_t box = running[i]->box;
        pes += bh_box_pes(box);
        for (uint32_t level = 0; bh_box_pes(box) && level < box.levels; level++)
            levels[box.first_level + level].count += 1U << bh_box_dimensions(box);
    }
    figures->pes = pes > figures->pes ? pes : figures->pes;
    figures->equivalent_machines =
        fmax(figures->equivalent_machines,
             bh_equivalent_machines(levels, machine->h, speed_of(machine, fastest_level(machine))));
}

/* A stage is all that runs at one time, and it can only grow when a task starts. */
static void find_widest_stage(bh_parallelism_t *figures, const bh_monitor_t *monitor)
{
    const bh_record_t *running[BH_COUNT_OF(monitor->running) + 1];
    size_t count = 0;
    for (size_t i = 0; i < monitor->record_count; i++) {
        const bh_record_t *record = &monitor->records[i];
        size_t kept = 0;
        for (size_t j = 0; j < count && kept < BH_COUNT_OF(monitor->running); j++)
            if (running[j]->completion.ended > record->submitted &&
                !bh_box_overlaps(running[j]->box, record->box))
                running[kept++] = running[j];
        running[kept] = record;
        count = kept + 1;
        note_stage(figures, &monitor->planner.machine, running, count);
    }
}

/* One PE that could hold everything would load each input once, and unload only the results. */
static bh_work_t serial_work(const bh_task_t *task, const bh_fit_t *fit)
{
    const bh_primitive_t *primitive = task->signature->primitive;
    uint32_t loads = 0, unloads = 0;
    for (size_t i = 0; i < primitive->operand_count; i++) {
        const bh_task_operand_t *operand = &task->operands[i];
        const bh_store_t *store = operand->spans->store;
        const bh_use_t *first = operand->cacheable ? operand->cacheable->readers : NULL;
        if (bh_primitive_writes(primitive, i))
            unloads |= (uint32_t)store->is_result << i;
        else if (!store->write_count && (!first || (first->task == task && first->operand == i)))
            loads |= 1U << i;
    }
    return bh_work_of(task, fit, loads, unloads, false);
}

/* By its best alternative, and infinite if none takes one PE. */
static double serial_cycles(const bh_planner_t *planner, const bh_task_t *task)
{
    double least = INFINITY;
    for (uint32_t i = 0; i < bh_task_alternative_count(task); i++) {
        const bh_fit_request_t request = {
            i, BH_SERIAL_SHAPE, fastest_level(&planner->machine), {0}};
        bh_fit_t fit;
        bh_cost_t cost;
        if (bh_fit_make(&fit, planner, task, &request, NULL, NULL) != BH_OK ||
            fit.verdict == BH_FIT_ILLEGAL)
            continue;
        const bh_work_t work = serial_work(task, &fit);
        if (bh_cost_of(&cost, planner, task, &fit, &work, NULL) == BH_OK)
            least = fmin(least, bh_cost_total(cost));
    }
    return least;
}

static double predict_serial_run(const bh_monitor_t *monitor)
{
    bh_planner_t unbound = monitor->planner;
    unbound.overrides = (bh_overrides_t){0};
    double cycles = 0;
    for (size_t i = 0; i < monitor->task_count; i++)
        cycles += serial_cycles(&unbound, monitor->tasks[i]);
    return round(cycles);
}

bh_parallelism_t bh_parallelism_of(const bh_monitor_t *monitor)
{
    const uint64_t given = monitor->options.serial_cycles;
    bh_parallelism_t figures = {.serial_cycles =
                                    given ? (double)given : predict_serial_run(monitor),
                                .serial_is_given = given};
    find_widest_stage(&figures, monitor);
    uint64_t first = BH_FOREVER, last = 0;
    bool all_succeeded = true;
    for (size_t i = 0; i < monitor->program_count; i++) {
        const bh_program_outcome_t *outcome = &monitor->programs[i].outcome;
        first = outcome->arrival < first ? outcome->arrival : first;
        last = outcome->end > last ? outcome->end : last;
        all_succeeded &= outcome->status == BH_OK;
    }
    figures.cycles = last > first ? (double)(last - first) : 0;
    figures.has_gain =
        all_succeeded && figures.pes && figures.cycles > 0 && isfinite(figures.serial_cycles);
    if (figures.has_gain)
        figures.gain =
            bh_gain_of(figures.serial_cycles, figures.cycles, figures.equivalent_machines);
    return figures;
}
