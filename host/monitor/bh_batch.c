/* Turns the independent calls of a loop into a few tasks, each with a row per call. */
#include "host/monitor/bh_cost.h"
#include "host/monitor/bh_graph_builder.h"

/* Fewer calls than this may be better off with a partition each. */
enum { MANY_CALLS = 8 };

static bh_status_t find_fit(const bh_builder_t *builder, const bh_call_t *call, size_t calls,
                            bh_task_t *task, bh_fit_t *fit)
{
    *task = bh_task_of_call(call);
    task->calls = (uint32_t)calls;
    return bh_fit_find(fit, builder->planner, task, builder->err);
}

/* The most calls, up to `count`, that fit one task; 0 if none do. */
static bh_status_t find_capacity(const bh_builder_t *builder, const bh_call_t *call, size_t count,
                                 size_t *capacity)
{
    *capacity = 0;
    for (size_t too_many = count + 1, trial = count; trial > *capacity;
         trial = (*capacity + too_many) / 2) {
        bh_task_t task;
        bh_fit_t fit;
        BH_TRY(find_fit(builder, call, trial, &task, &fit));
        *(fit.verdict == BH_FIT_FITS ? capacity : &too_many) = trial;
    }
    return BH_OK;
}

/* The cycles of a task of so many calls, or of a lone call for 0. Infinite if it does not fit. */
static bh_status_t estimate(const bh_builder_t *builder, const bh_call_t *call, size_t calls,
                            double *cycles)
{
    bh_task_t task;
    bh_fit_t fit;
    BH_TRY(find_fit(builder, call, calls, &task, &fit));
    *cycles = __builtin_inf();
    return fit.verdict == BH_FIT_FITS
               ? bh_cost_alone(cycles, builder->planner, &task, &fit, builder->err)
               : BH_OK;
}

/* Results that are part of no array become the rows of a new one, so that a batch that follows can
 * find them in the PEs. */
static bh_status_t join_results(bh_builder_t *builder, const bh_call_t *const *calls,
                                const bh_task_t *task, size_t operand)
{
    for (size_t i = 0; i < task->calls; i++)
        if (calls[i]->operands[operand]->whole)
            return BH_OK;
    bh_datum_t *matrix = BH_NEW(builder->arena, bh_datum_t, 1);
    if (!matrix)
        return BH_OUT_OF_MEMORY(builder->err);
    matrix->name = calls[0]->operands[operand]->name;
    matrix->type = bh_task_operand_type(task, operand);
    for (size_t i = 0; i < task->calls; i++) {
        bh_datum_t *row = calls[i]->operands[operand];
        row->whole = matrix;
        row->offset = i * bh_array_type_bytes(&row->type);
    }
    return BH_OK;
}

static bh_status_t gather_rows(bh_builder_t *builder, const bh_call_t *const *calls,
                               const bh_task_t *task, size_t index)
{
    bh_task_operand_t *operand = &task->operands[index];
    bh_span_t *rows = operand->spans = BH_NEW(builder->arena, bh_span_t, task->calls);
    if (!rows)
        return BH_OUT_OF_MEMORY(builder->err);
    for (size_t i = 0; i < task->calls; i++)
        BH_TRY(bh_locate(builder, calls[i]->operands[index], &rows[i]));
    operand->span_count = task->calls;
    operand->strides = 0;
    for (size_t i = 0; i < task->calls; i += bh_even_run(&rows[i], task->calls - i))
        operand->strides++;
    if (operand->strides == 1 && rows[1].offset == rows[0].offset + rows[0].bytes) {
        rows[0].bytes *= task->calls;
        operand->span_count = 1;
    }
    return BH_OK;
}

static bh_status_t add_singly(bh_builder_t *builder, const bh_call_t *const *calls, size_t count)
{
    for (size_t i = 0; i < count; i++)
        BH_TRY(bh_add_call(builder, calls[i]));
    return BH_OK;
}

static bh_status_t add_batch(bh_builder_t *builder, const bh_call_t *const *calls, size_t count)
{
    const bh_primitive_t *primitive = calls[0]->signature->primitive;
    bh_task_t task;
    bh_fit_t fit;
    BH_TRY(find_fit(builder, calls[0], count, &task, &fit));
    if (count == 1 || fit.verdict != BH_FIT_FITS)
        return add_singly(builder, calls, count);
    for (size_t i = 0; i < primitive->operand_count; i++)
        if (bh_primitive_writes(primitive, i))
            BH_TRY(join_results(builder, calls, &task, i));
    BH_TRY(bh_bind_operands(builder, &task, calls[0]));
    for (size_t i = 0; i < primitive->operand_count; i++)
        BH_TRY(gather_rows(builder, calls, &task, i));
    return bh_add_task(builder, &task, &fit);
}

bh_status_t bh_add_like_calls(bh_builder_t *builder, const bh_call_t *const *calls, size_t count)
{
    size_t capacity = 0;
    const bh_signature_t *signature = calls[0]->signature;
    if (count > 1 && signature->primitive->batch && !bh_signature_reads_lists(signature))
        BH_TRY(find_capacity(builder, calls[0], count, &capacity));
    if (capacity < 2)
        return add_singly(builder, calls, count);
    if (count < MANY_CALLS) {
        double together, alone;
        BH_TRY(estimate(builder, calls[0], capacity, &together));
        BH_TRY(estimate(builder, calls[0], 0, &alone));
        if (together > alone * (double)capacity)
            return add_singly(builder, calls, count);
    }
    const size_t batches = (count + capacity - 1) / capacity;
    for (size_t i = 0; i < batches; i++) {
        const size_t first = count * i / batches, end = count * (i + 1) / batches;
        BH_TRY(add_batch(builder, calls + first, end - first));
    }
    return BH_OK;
}
