#include "host/cli/bh_task_table.h"

#include <inttypes.h>
#include <string.h>

static bh_phrase_t name_record(const bh_record_t *record)
{
    const bh_task_t *task = record->task;
    bh_phrase_t name;
    if (!task)
        snprintf(name.text, sizeof name.text, "(unload %s)", record->array);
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

/* Levels, then the address with a star for each free bit: "0-3 x 01***". */
static bh_phrase_t name_box(bh_box_t box, uint32_t dimensions)
{
    char address[BH_NODE_BITS + 1] = "";
    for (uint32_t bit = 0; bit < dimensions; bit++)
        address[dimensions - 1 - bit] =
            "01**"[(box.free_mask >> bit & 1) * 2 + (box.base >> bit & 1)];
    bh_phrase_t name;
    snprintf(name.text, sizeof name.text, "%u-%u x %s", box.first_level,
             box.first_level + box.levels - 1, address);
    return name;
}

static void print_record(FILE *stream, const bh_record_t *record, int name_width, int box_width,
                         uint32_t dimensions)
{
    const bh_fit_t *fit = &record->plan.fit;
    const bh_completion_t *end = &record->completion;
    fprintf(stream, "%-*s  %-7s  %-4s  %5u  %-*s  %4u", name_width, name_record(record).text,
            record->task ? bh_network_names[fit->alternative->network] : "",
            record->task ? bh_mode_names[fit->mode] : "", bh_box_size(record->box), box_width,
            name_box(record->box, dimensions).text, record->slot);
    fprintf(stream, " %9" PRIu64 " %8" PRIu64 " %8" PRIu64 " %8" PRIu64 " %10.0f\n", end->started,
            end->loaded - end->started, end->ran - end->loaded, end->ended - end->ran,
            bh_cost_total(record->plan.cost));
}

void bh_task_table_print(FILE *stream, const bh_monitor_t *monitor, const bh_machine_t *machine)
{
    const uint32_t dimensions = bh_machine_dimensions(machine);
    size_t count, name_width = strlen("task"), box_width = strlen("partition");
    const bh_record_t *records = bh_monitor_records(monitor, &count);
    for (size_t i = 0; i < count; i++) {
        const size_t name = strlen(name_record(&records[i]).text);
        const size_t box = strlen(name_box(records[i].box, dimensions).text);
        name_width = name > name_width ? name : name_width;
        box_width = box > box_width ? box : box_width;
    }
    fprintf(
        stream,
        "%-*s  network  mode    PEs  %-*s  slot     start     load      run   unload  predicted\n",
        (int)name_width, "task", (int)box_width, "partition");
    for (size_t i = 0; i < count; i++)
        print_record(stream, &records[i], (int)name_width, (int)box_width, dimensions);
}
