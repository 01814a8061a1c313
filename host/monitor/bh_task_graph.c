#include <stdlib.h>

#include "host/monitor/bh_cost.h"
#include "host/monitor/bh_graph_builder.h"

bh_array_type_t bh_task_operand_type(const bh_task_t *task, size_t operand)
{
    const bh_array_type_t *type = &task->signature->types[operand];
    if (!task->calls)
        return *type;
    return (bh_array_type_t){
        type->element, 2, {task->calls, (uint32_t)bh_array_type_elements(type)}};
}

bool bh_task_touches(const bh_task_t *task, const bh_cacheable_t *array)
{
    for (size_t i = 0; i < task->signature->primitive->operand_count; i++)
        if (task->operands[i].cacheable == array)
            return true;
    return false;
}

bh_span_t bh_span_of(const bh_datum_t *datum)
{
    bh_span_t span = {.bytes = bh_array_type_bytes(&datum->type)};
    for (; datum->whole; datum = datum->whole)
        span.offset += datum->offset;
    span.store = datum->store;
    return span;
}

size_t bh_even_run(const bh_span_t *first, size_t most)
{
    size_t length = 1;
    while (length < most && first[length].store == first->store &&
           first[length].offset == first->offset + length * (first[1].offset - first->offset))
        length++;
    return length;
}

bh_status_t bh_locate(bh_builder_t *builder, bh_datum_t *datum, bh_span_t *out)
{
    bh_datum_t *outermost = datum;
    while (outermost->whole)
        outermost = outermost->whole;
    if (!outermost->store) {
        outermost->store = BH_NEW(builder->arena, bh_store_t, 1);
        if (!outermost->store)
            return BH_OUT_OF_MEMORY(builder->err);
        outermost->store->datum = outermost;
    }
    *out = bh_span_of(datum);
    return BH_OK;
}

bh_task_t bh_task_of_call(const bh_call_t *call)
{
    return (bh_task_t){
        .signature = call->signature, .position = call->position, .scalars = call->scalars};
}

bh_status_t bh_bind_operands(bh_builder_t *builder, bh_task_t *task, const bh_call_t *call)
{
    const size_t count = call->signature->primitive->operand_count;
    bh_span_t *spans = BH_NEW(builder->arena, bh_span_t, count);
    task->operands = BH_NEW(builder->arena, bh_task_operand_t, count);
    if (!spans || !task->operands)
        return BH_OUT_OF_MEMORY(builder->err);
    for (size_t i = 0; i < count; i++) {
        BH_TRY(bh_locate(builder, call->operands[i], &spans[i]));
        const bool narrows = call->operands[i]->type.element != call->signature->types[i].element;
        task->operands[i] = (bh_task_operand_t){
            .spans = &spans[i], .span_count = 1, .strides = 1, .narrows = narrows};
    }
    return BH_OK;
}

bh_status_t bh_add_task(bh_builder_t *builder, const bh_task_t *task, const bh_fit_t *fit)
{
    bh_task_graph_t *graph = builder->graph;
    if (graph->task_count == BH_MAX_TASKS)
        return BH_FAIL_AT(task->position, builder->err,
                          "a program may have at most %d tasks; use a larger machine, or a "
                          "primitive that takes whole arrays",
                          BH_MAX_TASKS);
    bh_task_t **slot = BH_APPEND(builder->arena, graph->tasks, graph->task_count);
    bh_task_t *copy = BH_NEW(builder->arena, bh_task_t, 1);
    if (!slot || !copy)
        return BH_OUT_OF_MEMORY(builder->err);
    *copy = *task;
    *slot = copy;
    return bh_cost_alone(&copy->estimate, builder->planner, copy, fit, builder->err);
}

bh_status_t bh_add_call(bh_builder_t *builder, const bh_call_t *call)
{
    bh_task_t task = bh_task_of_call(call);
    bh_fit_t fit;
    BH_TRY(bh_fit_find(&fit, builder->planner, &task, builder->err));
    if (fit.verdict != BH_FIT_FITS)
        return bh_add_passes(builder, call);
    bool spread = false;
    if (builder->planner->may_spread && builder->dataflow->call_count == 1)
        BH_TRY(bh_try_spreading(builder, call, &spread));
    if (spread)
        return BH_OK;
    BH_TRY(bh_bind_operands(builder, &task, call));
    return bh_add_task(builder, &task, &fit);
}

/* By depth, which puts each call after its predecessors; then a statement's calls come together. */
static int compare_calls(const void *left, const void *right)
{
    const bh_call_t *a = *(const bh_call_t *const *)left, *b = *(const bh_call_t *const *)right;
    if (a->depth != b->depth)
        return a->depth < b->depth ? -1 : 1;
    if (a->statement != b->statement)
        return a->statement < b->statement ? -1 : 1;
    return a < b ? -1 : a > b;
}

static bool are_alike(const bh_call_t *a, const bh_call_t *b)
{
    if (a->depth != b->depth || a->statement != b->statement || !a->scalars != !b->scalars ||
        !bh_signature_equal(a->signature, b->signature))
        return false;
    for (size_t i = 0; a->scalars && i < BH_MAX_VALUES; i++)
        if (a->scalars[i] != b->scalars[i])
            return false;
    for (size_t i = 0; i < a->signature->primitive->operand_count; i++)
        if (a->operands[i]->type.element != b->operands[i]->type.element)
            return false;
    return true;
}

static bh_status_t add_calls(bh_builder_t *builder)
{
    const bh_dataflow_t *dataflow = builder->dataflow;
    const size_t count = dataflow->call_count;
    const bh_call_t **calls = BH_NEW(builder->arena, const bh_call_t *, count);
    if (!calls)
        return BH_OUT_OF_MEMORY(builder->err);
    for (size_t i = 0; i < count; i++)
        calls[i] = &dataflow->calls[i];
    qsort((void *)calls, count, sizeof(const bh_call_t *), compare_calls);
    for (size_t first = 0, end = 0; first < count; first = end) {
        for (end++; end < count && are_alike(calls[first], calls[end]);)
            end++;
        BH_TRY(bh_add_like_calls(builder, calls + first, end - first));
    }
    return BH_OK;
}

bh_status_t bh_task_graph_build(bh_task_graph_t *out, bh_arena_t *arena,
                                const bh_planner_t *planner, bh_dataflow_t *dataflow,
                                bh_error_t *err)
{
    bh_task_graph_t graph = {0};
    bh_builder_t builder = {
        .graph = &graph, .arena = arena, .planner = planner, .dataflow = dataflow, .err = err};
    BH_TRY(add_calls(&builder));
    for (size_t i = 0; i < dataflow->result_count; i++) {
        bh_span_t span;
        BH_TRY(bh_locate(&builder, dataflow->results[i].datum, &span));
        span.store->is_result = true;
    }
    BH_TRY(bh_link_tasks(&builder));
    *out = graph;
    return BH_OK;
}
