/* Draws a dry run's precedence graph. */
#include <stdlib.h>

#include "host/cli/bh_plan_output.h"
#include "host/report/bh_tuning_output.h"

typedef struct {
    double path;           /* Predicted cycles of the longest chain that starts with the task. */
    const bh_task_t *next; /* In that chain. */
    bool critical;
} node_t;

/* A task starts after those that it waits for, so going backwards meets its successors first. */
static void measure_paths(node_t *nodes, const bh_dry_run_t *dry_run)
{
    for (size_t i = dry_run->count; i-- > 0;) {
        const bh_record_t *record = &dry_run->choices[i].record;
        const bh_task_t *task = record->task;
        node_t *node = &nodes[task->id];
        for (size_t j = 0; j < task->successor_count; j++)
            if (nodes[task->successors[j]->id].path > node->path) {
                node->next = task->successors[j];
                node->path = nodes[node->next->id].path;
            }
        node->path += bh_cost_total(record->plan.cost);
    }
}

static void mark_critical_path(node_t *nodes, const bh_task_graph_t *graph)
{
    const bh_task_t *task = NULL;
    for (size_t i = 0; i < graph->task_count; i++)
        if (!task || nodes[graph->tasks[i]->id].path > nodes[task->id].path)
            task = graph->tasks[i];
    for (; task; task = nodes[task->id].next)
        nodes[task->id].critical = true;
}

/* Within a quoted label, where Graphviz reads escapes and HTML entities. */
static void write_text(FILE *file, const char *text)
{
    for (; *text; text++) {
        if (*text == '"' || *text == '\\')
            fputc('\\', file);
        if (*text == '&')
            fputs("&amp;", file);
        else
            fputc((unsigned char)*text < ' ' ? ' ' : *text, file);
    }
}

static void write_task(FILE *file, const bh_dry_run_t *dry_run, const bh_choice_t *choice,
                       const node_t *nodes)
{
    const bh_record_t *record = &choice->record;
    const bh_task_t *task = record->task;
    const node_t *node = &nodes[task->id];
    const bh_phrase_t grid = bh_dealing_text(&record->plan.fit.dealing);
    fprintf(file, "  task%u [label=\"", task->id);
    write_text(file, bh_choice_name(choice).text);
    fputs("\\n", file);
    write_text(file, bh_monitor_outcome(dry_run->monitor, record->program)->dataflow->path);
    fprintf(file, ":%u\\n%s, %u PEs\\n%.0f cycles\"%s];\n", bh_position_line(task->position),
            *grid.text ? grid.text : bh_choice_network(choice, choice->chosen),
            bh_box_pes(record->box), bh_cost_total(record->plan.cost),
            node->critical ? ", style=bold" : "");
    for (size_t i = 0; i < task->successor_count; i++)
        fprintf(file, "  task%u -> task%u%s;\n", task->id, task->successors[i]->id,
                node->critical && node->next == task->successors[i] ? " [style=bold]" : "");
}

bh_status_t bh_dry_run_draw(FILE *file, const bh_dry_run_t *dry_run, bh_error_t *err)
{
    node_t *nodes = calloc(dry_run->count + 1, sizeof *nodes); /* By the task's id. */
    if (!nodes)
        return BH_OUT_OF_MEMORY(err);
    measure_paths(nodes, dry_run);
    for (size_t i = 0; i < bh_monitor_program_count(dry_run->monitor); i++)
        mark_critical_path(nodes, &bh_monitor_outcome(dry_run->monitor, i)->graph);
    fputs("digraph plan {\n  node [shape=box];\n", file);
    for (size_t i = 0; i < dry_run->count; i++)
        write_task(file, dry_run, &dry_run->choices[i], nodes);
    fputs("}\n", file);
    free(nodes);
    return BH_OK;
}
