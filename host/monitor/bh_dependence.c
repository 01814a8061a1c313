/* Joins the tasks that write a span to those that read it, and finds what could stay in the PEs. */
#include <math.h>
#include <stdlib.h>

#include "host/monitor/bh_graph_builder.h"

/* Whether the kernel's array is one span, byte for byte, and could stay in the PEs. A list cannot,
 * since its layout changes with its length, and the monitor has to read that length. */
static bool could_stay(bh_use_t use)
{
    const bh_signature_t *signature = use.task->signature;
    if (signature->varying_axes[use.operand] ||
        signature->primitive->operands[use.operand]->length_of)
        return false;
    const bh_task_operand_t *operand = &use.task->operands[use.operand];
    const bh_array_type_t type = bh_task_operand_type(use.task, use.operand);
    return operand->span_count == 1 && operand->spans->bytes == bh_array_type_bytes(&type);
}

static bh_status_t make_cacheable(bh_builder_t *builder, bh_span_t span, bh_cacheable_t **out)
{
    *out = BH_NEW(builder->arena, bh_cacheable_t, 1);
    if (!*out)
        return BH_OUT_OF_MEMORY(builder->err);
    (*out)->span = span;
    return BH_OK;
}

static bh_status_t note_output(bh_builder_t *builder, bh_use_t writer)
{
    bh_task_operand_t *operand = &writer.task->operands[writer.operand];
    for (size_t i = 0; i < operand->span_count; i++) {
        bh_store_t *store = operand->spans[i].store;
        bh_write_t *write = BH_APPEND(builder->arena, store->writes, store->write_count);
        if (!write)
            return BH_OUT_OF_MEMORY(builder->err);
        *write = (bh_write_t){operand->spans[i], writer};
        store->uses_left++;
    }
    return could_stay(writer) ? make_cacheable(builder, *operand->spans, &operand->cacheable)
                              : BH_OK;
}

static int compare_writes(const void *left, const void *right)
{
    const bh_write_t *a = left, *b = right;
    return a->span.offset < b->span.offset ? -1 : a->span.offset > b->span.offset;
}

/* The index of the first write that ends after the span begins. Writes never overlap. */
static size_t find_first_write(bh_span_t span)
{
    bh_store_t *store = span.store;
    if (!store->writes_sorted && store->write_count)
        qsort(store->writes, store->write_count, sizeof *store->writes, compare_writes);
    store->writes_sorted = true;
    size_t low = 0, high = store->write_count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (store->writes[middle].span.offset + store->writes[middle].span.bytes <= span.offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Readers are linked one after another, so a repeated edge is always the last one. */
static bh_status_t add_edge(bh_builder_t *builder, bh_task_t *writer, bh_task_t *reader)
{
    if (writer->successor_count && writer->successors[writer->successor_count - 1] == reader)
        return BH_OK;
    if (++builder->dependences > BH_MAX_DEPENDENCES)
        return BH_FAIL_AT(reader->position, builder->err,
                          "a program's tasks may have at most %d dependences; use a primitive "
                          "that takes whole arrays",
                          BH_MAX_DEPENDENCES);
    bh_task_t **slot = BH_APPEND(builder->arena, writer->successors, writer->successor_count);
    if (!slot)
        return BH_OUT_OF_MEMORY(builder->err);
    *slot = reader;
    reader->awaited++;
    return BH_OK;
}

/* `cacheable` is NULL unless the reader could take the span from the PEs. If one task wrote exactly
 * that span, it gets that task's. */
static bh_status_t link_span(bh_builder_t *builder, bh_task_t *reader, bh_span_t span,
                             bh_cacheable_t **cacheable)
{
    bh_store_t *store = span.store;
    store->uses_left++;
    for (size_t i = find_first_write(span); i < store->write_count; i++) {
        const bh_write_t *write = &store->writes[i];
        if (write->span.offset >= span.offset + span.bytes)
            break;
        bh_task_operand_t *output = &write->writer.task->operands[write->writer.operand];
        if (cacheable && output->cacheable && write->span.offset == span.offset &&
            write->span.bytes == span.bytes)
            *cacheable = output->cacheable;
        else
            output->read_in_parts = true;
        BH_TRY(add_edge(builder, write->writer.task, reader));
    }
    return BH_OK;
}

static bh_status_t link_input(bh_builder_t *builder, bh_use_t reader)
{
    bh_task_operand_t *operand = &reader.task->operands[reader.operand];
    const bool is_whole = could_stay(reader);
    for (size_t i = 0; i < operand->span_count; i++)
        BH_TRY(link_span(builder, reader.task, operand->spans[i],
                         is_whole ? &operand->cacheable : NULL));

    bh_store_t *store = operand->spans->store;
    if (is_whole && !operand->cacheable &&
        operand->spans->bytes == bh_array_type_bytes(&store->datum->type)) {
        if (!store->whole)
            BH_TRY(make_cacheable(builder, *operand->spans, &store->whole));
        operand->cacheable = store->whole;
    }
    bh_cacheable_t *cacheable = operand->cacheable;
    if (!cacheable)
        return BH_OK;
    bh_use_t *slot = BH_APPEND(builder->arena, cacheable->readers, cacheable->reader_count);
    if (!slot)
        return BH_OUT_OF_MEMORY(builder->err);
    *slot = reader;
    cacheable->readers_left++;
    return BH_OK;
}

static bh_status_t link_reader(bh_builder_t *builder, bh_task_t *task)
{
    const bh_primitive_t *primitive = task->signature->primitive;
    for (size_t i = 0; i < primitive->operand_count; i++)
        if (!bh_primitive_writes(primitive, i))
            BH_TRY(link_input(builder, (bh_use_t){task, i}));
    for (size_t i = 0; task->scalars && i < BH_MAX_VALUES; i++) {
        if (!task->scalars[i])
            continue;
        bh_span_t span;
        BH_TRY(bh_locate(builder, task->scalars[i], &span));
        BH_TRY(link_span(builder, task, span, NULL));
    }
    return BH_OK;
}

bh_status_t bh_link_tasks(bh_builder_t *builder)
{
    const bh_task_graph_t *graph = builder->graph;
    for (size_t i = 0; i < graph->task_count; i++) {
        const bh_primitive_t *primitive = graph->tasks[i]->signature->primitive;
        for (size_t j = 0; j < primitive->operand_count; j++)
            if (bh_primitive_writes(primitive, j))
                BH_TRY(note_output(builder, (bh_use_t){graph->tasks[i], j}));
    }
    for (size_t i = 0; i < graph->task_count; i++)
        BH_TRY(link_reader(builder, graph->tasks[i]));
    for (size_t i = graph->task_count; i-- > 0;) {
        bh_task_t *task = graph->tasks[i];
        for (size_t j = 0; j < task->successor_count; j++)
            task->priority =
                fmax(task->priority, task->successors[j]->estimate + task->successors[j]->priority);
    }
    return BH_OK;
}
