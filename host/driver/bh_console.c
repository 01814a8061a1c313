#include "host/driver/bh_console.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { STREAMS = 2, LONGEST_LINE = 1 << 20 };

void bh_name_core(const bh_descriptor_t *task, uint32_t rank, char *name, size_t size)
{
    const uint32_t pes = bh_box_size(bh_descriptor_box(task));
    if (task->id == BH_FIRMWARE_ID && rank == BH_MAX_LEVELS)
        snprintf(name, size, "firmware of the upper CP");
    else if (task->id == BH_FIRMWARE_ID)
        snprintf(name, size, "firmware of CP %u", rank);
    else if (task->kind == BH_MESSAGE_RUN_ON_CP)
        snprintf(name, size, "CP %u", task->first_level);
    else if (task->kind == BH_MESSAGE_RUN_ON_UPPER_CP && rank == pes)
        snprintf(name, size, "the upper CP");
    else if (task->kind == BH_MESSAGE_RUN_ON_UPPER_CP && rank > pes)
        snprintf(name, size, "CP %u", task->first_level + rank - pes - 1);
    else
        snprintf(name, size, "PE %u", rank);
}

static void give_out(bh_console_t *console, bh_console_outlet_t outlet, uint32_t index)
{
    bh_unfinished_line_t *unfinished = &console->lines[index];
    char core[32];
    bh_name_core(outlet.task, index / STREAMS, core, sizeof core);
    const bh_line_t line = {core, outlet.cycle, index % STREAMS + 1, unfinished->text,
                            unfinished->length};
    if (unfinished->length && outlet.options->on_line)
        outlet.options->on_line(outlet.options->user, &line);
    free(unfinished->text);
    *unfinished = (bh_unfinished_line_t){0};
}

static uint32_t count_cores(const bh_descriptor_t *task)
{
    if (task->id == BH_FIRMWARE_ID)
        return BH_MAX_LEVELS + 1;
    /* A high-level task has its PEs, then the upper CP, then the CPs of its levels. */
    const uint32_t cps = task->kind == BH_MESSAGE_RUN_ON_UPPER_CP ? 1 + task->levels : 0;
    return task->kind == BH_MESSAGE_RUN_ON_CP ? 1 : bh_box_size(bh_descriptor_box(task)) + cps;
}

bh_status_t bh_console_write(bh_console_t *console, bh_console_outlet_t outlet,
                             const bh_output_t *output, bh_error_t *err)
{
    if (!console->lines) {
        const uint32_t cores = count_cores(outlet.task);
        console->lines = calloc((size_t)cores * STREAMS, sizeof *console->lines);
        if (!console->lines)
            return BH_OUT_OF_MEMORY(err);
        console->cores = cores;
    }
    if (output->rank >= console->cores || output->stream - 1 >= STREAMS ||
        output->length > BH_OUTPUT_BYTES)
        return BH_FAIL(err, BH_ERR_TRAP, "the firmware sent output that makes no sense");

    const uint32_t index = output->rank * STREAMS + output->stream - 1;
    bh_unfinished_line_t *line = &console->lines[index];
    for (size_t done = 0; done < output->length;) {
        const char *start = output->text + done;
        const char *newline = memchr(start, '\n', output->length - done);
        const size_t bytes = newline ? (size_t)(newline - start) + 1 : output->length - done;
        char *text = realloc(line->text, line->length + bytes);
        if (!text)
            return BH_OUT_OF_MEMORY(err);
        memcpy(text + line->length, start, bytes);
        *line = (bh_unfinished_line_t){text, line->length + bytes};
        done += bytes;
        if (newline || line->length >= LONGEST_LINE)
            give_out(console, outlet, index);
    }
    return BH_OK;
}

void bh_console_close(bh_console_t *console, bh_console_outlet_t outlet)
{
    for (uint32_t index = 0; index < console->cores * STREAMS; index++)
        if (console->lines[index].text)
            give_out(console, outlet, index);
    free(console->lines);
    *console = (bh_console_t){0};
}
