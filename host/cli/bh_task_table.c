#include "host/cli/bh_task_table.h"

#include <inttypes.h>
#include <string.h>

#include "host/report/bh_tuning_output.h"
#include "host/topo/bh_box_text.h"

static bh_phrase_t name_record(const bh_record_t *record)
{
    const bh_task_t *task = record->task;
    bh_phrase_t name;
    if (!task)
        snprintf(name.text, sizeof name.text, "(%s %s)", record->move ? "redistribute" : "unload",
                 record->array);
    else if (task->calls)
        snprintf(name.text, sizeof name.text, "%s x%u", task->signature->primitive->name,
                 task->calls);
    else if (task->pass)
        snprintf(name.text, sizeof name.text, "%s %u/%u", task->signature->primitive->name,
                 task->pass, task->pass_count);
    else
        snprintf(name.text, sizeof name.text, "%s", task->signature->primitive->name);
    return name;
}

/* A task, or one that a high-level task started. */
typedef struct {
    bh_phrase_t name;
    const char *network, *mode;
    bh_box_t box;
    uint32_t slot;
    const bh_completion_t *end;
    const bh_record_t *record; /* NULL for a sub-task. */
} row_t;

typedef struct {
    FILE *stream;
    const bh_machine_t *machine;
    int name_width, box_width;
} table_t;

static bh_box_text_t name_box(const table_t *table, bh_box_t box)
{
    bh_box_text_t cp;
    snprintf(cp.text, sizeof cp.text, "CP %u", box.first_level);
    return bh_box_is_a_cp(box) ? cp : bh_box_text(box, table->machine);
}

static void widen(table_t *table, const row_t *row)
{
    const int name = (int)strlen(row->name.text), box = (int)strlen(name_box(table, row->box).text);
    table->name_width = name > table->name_width ? name : table->name_width;
    table->box_width = box > table->box_width ? box : table->box_width;
}

static void print_plan(FILE *stream, const bh_record_t *record)
{
    fprintf(stream, " %10.0f", bh_cost_total(record->plan.cost));
    if (record->move)
        fprintf(stream, "  %s", bh_move_text(record->move).text);
    else if (record->plan.fit.dealing.grid_rows)
        fprintf(stream, "  %s", bh_dealing_text(&record->plan.fit.dealing).text);
}

static void print_row(table_t *table, const row_t *row)
{
    const bh_completion_t *end = row->end;
    fprintf(table->stream, "%-*s  %-7s  %-10s  %5u  %-*s  %4u", table->name_width, row->name.text,
            row->network, row->mode, bh_box_pes(row->box), table->box_width,
            name_box(table, row->box).text, row->slot);
    fprintf(table->stream, " %9" PRIu64 " %8" PRIu64 " %8" PRIu64 " %8" PRIu64, end->started,
            end->loaded - end->started, end->ran - end->loaded, end->ended - end->ran);
    if (row->record)
        print_plan(table->stream, row->record);
    fputc('\n', table->stream);
}

static void for_each_row(table_t *table, const bh_monitor_t *monitor,
                         void (*visit)(table_t *table, const row_t *row))
{
    size_t count;
    for (const bh_record_t *record = bh_monitor_records(monitor, &count); count--; record++) {
        const bh_fit_t *fit = &record->plan.fit;
        visit(table, &(row_t){name_record(record),
                              record->task ? bh_network_names[fit->alternative->network] : "",
                              record->task ? bh_mode_names[fit->mode] : "", record->box,
                              record->slot, &record->completion, record});
        for (size_t i = 0; record->subtasks && i < record->subtasks->run_count; i++) {
            const bh_subtask_run_t *run = &record->subtasks->runs[i];
            row_t row = {.network = bh_network_names[run->network],
                         .mode = bh_mode_names[run->mode],
                         .box = run->box,
                         .slot = record->slot,
                         .end = &run->completion};
            snprintf(row.name.text, sizeof row.name.text, "  %s", run->primitive->name);
            visit(table, &row);
        }
    }
}

void bh_task_table_print(FILE *stream, const bh_monitor_t *monitor, const bh_machine_t *machine)
{
    table_t table = {stream, machine, sizeof "task" - 1, sizeof "partition" - 1};
    for_each_row(&table, monitor, widen);
    fprintf(stream,
            "%-*s  network  mode          PEs  %-*s  slot     start     load      run   unload  "
            "predicted\n",
            table.name_width, "task", table.box_width, "partition");
    for_each_row(&table, monitor, print_row);
    bh_parallelism_print(stream, monitor);
}
