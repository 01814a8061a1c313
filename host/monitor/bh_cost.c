#include "host/monitor/bh_cost.h"

#include <math.h>

/* In frames. DMA moves a word in each; the rest is Layer 3's own time. */
enum { TRANSFER_FRAMES = 11, LOAD_FRAMES = 200, RUN_FRAMES = 40, UNLOAD_FRAMES = 80 };

static void add_traffic(bh_traffic_t *sum, const bh_task_t *task, const bh_fit_t *fit,
                        uint32_t operands)
{
    BH_FOR_EACH_BIT (i, operands) {
        const bh_traffic_t traffic = bh_traffic_of(&fit->operands[i]);
        sum->words += traffic.words;
        sum->transfers += traffic.transfers;
        if (task->operands)
            sum->transfers += (double)task->operands[i].strides - 1;
    }
}

bh_work_t bh_work_of(const bh_task_t *task, const bh_fit_t *fit, uint32_t loads, uint32_t unloads,
                     bool code_is_held)
{
    const bh_code_header_t *code = &fit->code->header;
    double code_bytes = code->image_bytes;
    if (fit->mode == BH_MODE_SIMD)
        code_bytes += (code_is_held ? 0.0 : code->code_bytes) - code->data_offset;
    bh_work_t work = {.code_words = (code_bytes + sizeof(bh_arguments_t)) / 4};
    add_traffic(&work.load, task, fit, loads);
    add_traffic(&work.unload, task, fit, unloads);
    return work;
}

static double frames_of(bh_traffic_t traffic)
{
    return traffic.words + TRANSFER_FRAMES * traffic.transfers;
}

bh_status_t bh_cost_of(bh_cost_t *out, const bh_planner_t *planner, const bh_task_t *task,
                       const bh_fit_t *fit, const bh_work_t *work, bh_error_t *err)
{
    const double frame = planner->machine.slots;
    bh_formula_scope_t scope = bh_fit_scope(fit, task);
    scope.frame_cycles = planner->machine.slots;
    double run = 0;
    BH_TRY(bh_scope_evaluate(&scope, fit->alternative->time, &run, err));
    *out = (bh_cost_t){.load = frame * (LOAD_FRAMES + work->code_words + frames_of(work->load)),
                       .run = frame * RUN_FRAMES + fmax(run, 0),
                       .unload = frame * (UNLOAD_FRAMES + frames_of(work->unload))};
    return BH_OK;
}

bh_status_t bh_cost_alone(double *out, const bh_planner_t *planner, const bh_task_t *task,
                          const bh_fit_t *fit, bh_error_t *err)
{
    const bh_primitive_t *primitive = task->signature->primitive;
    uint32_t inputs = 0, outputs = 0;
    for (size_t i = 0; i < primitive->operand_count; i++)
        *(bh_primitive_writes(primitive, i) ? &outputs : &inputs) |= 1U << i;
    const bh_work_t work = bh_work_of(task, fit, inputs, outputs, false);
    bh_cost_t cost;
    BH_TRY(bh_cost_of(&cost, planner, task, fit, &work, err));
    *out = bh_cost_total(cost);
    return BH_OK;
}

bh_cost_t bh_cost_of_unloading(const bh_machine_t *machine, const bh_operand_t *operand)
{
    const double frame = machine->slots;
    return (bh_cost_t){.load = frame * LOAD_FRAMES,
                       .unload = frame * (UNLOAD_FRAMES + frames_of(bh_traffic_of(operand)))};
}
