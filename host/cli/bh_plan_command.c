/* banyan plan: runs the monitor with no machine, and shows what it would choose. */
#include <string.h>

#include "host/cli/bh_machine_inputs.h"
#include "host/cli/bh_plan_output.h"
#include "host/cli/bh_workload.h"
#include "host/files/bh_output_file.h"

typedef struct {
    bh_workload_t workload;
    bh_forecast_t forecast;
    const char *graph_path;
    bool all, json;
    bool out_of_memory;
    bh_outputs_t outputs;
} command_t;

static void note_choice(void *user, const bh_record_t *record, const bh_candidates_t *candidates,
                        size_t chosen)
{
    command_t *command = user;
    bh_arena_t *arena = &command->workload.arena;
    const bh_candidates_t copy = {BH_NEW(arena, bh_candidate_t, candidates->count),
                                  BH_NEW(arena, bh_price_t, candidates->count), candidates->count};
    bh_choice_t *choice = BH_APPEND(arena, command->forecast.choices, command->forecast.count);
    if (!copy.items || !copy.prices || !choice) {
        command->out_of_memory = true;
        return;
    }
    memcpy(copy.items, candidates->items, copy.count * sizeof *copy.items);
    memcpy(copy.prices, candidates->prices, copy.count * sizeof *copy.prices);
    *choice = (bh_choice_t){*record, copy, chosen};
}

static bh_status_t check_graph_path(const command_t *command, bh_error_t *err)
{
    const bh_workload_t *workload = &command->workload;
    const char *path = command->graph_path;
    bool is_read = false;
    for (size_t i = 0; i < workload->program_count; i++)
        is_read |= bh_output_files_collide(path, workload->paths[i]);
    for (size_t i = 0; i < workload->input_texts.count; i++)
        is_read |= bh_output_files_collide(path, workload->inputs[i].value);
    if (is_read)
        return BH_FAIL(err, BH_ERR_INPUT, "--graph would replace the input %s; name another file",
                       path);
    return BH_OK;
}

static bh_status_t write_graph(command_t *command, bh_error_t *err)
{
    FILE *file;
    BH_TRY(check_graph_path(command, err));
    BH_TRY(bh_outputs_open(&command->outputs, command->graph_path, &file, err));
    BH_TRY(bh_forecast_draw(file, &command->forecast, err));
    return bh_outputs_commit(&command->outputs, err);
}

static bh_status_t plan(command_t *command, int argc, char **argv, bh_error_t *err)
{
    bh_workload_t *workload = &command->workload;
    bh_options_t options = {.command = &bh_plan_command};
    bh_workload_declare(workload, &options);
    bh_option_flag(&options, "all", "Show every rival, not only the closest.", &command->all);
    bh_option_text(&options, "graph", "FILE.dot", "Write the precedence graph for Graphviz.",
                   &command->graph_path);
    bh_option_flag(&options, "json", "Print the choices and every rival as JSON.", &command->json);
    BH_TRY(bh_options_parse(&options, argc, argv, 1, SIZE_MAX, err));
    BH_TRY(
        bh_check_spares_machine(command->graph_path, &options, &workload->settings.machine, err));

    workload->settings.on_start = note_choice;
    workload->settings.user = command;
    BH_TRY(bh_workload_load(workload, &options, err));
    BH_TRY(bh_monitor_run(workload->monitor, NULL, err));
    if (command->out_of_memory)
        return BH_OUT_OF_MEMORY(err);
    command->forecast.monitor = workload->monitor;
    command->forecast.machine = &workload->settings.machine;

    if (command->graph_path)
        BH_TRY(write_graph(command, err));
    if (command->json)
        return bh_json_print(bh_forecast_as_json(&command->forecast), err);
    bh_forecast_print(&command->forecast, command->all);
    return BH_OK;
}

static bh_status_t run_plan(int argc, char **argv, bh_error_t *err)
{
    command_t command = {0};
    const bh_status_t status = plan(&command, argc, argv, err);
    bh_outputs_discard(&command.outputs);
    bh_workload_release(&command.workload);
    return status;
}

const bh_cli_command_t bh_plan_command = {
    .name = "plan",
    .operands = "PROGRAM.ban...",
    .summary = "Show each choice, its rivals and their predicted cycles, without simulating.",
    .details =
        "A star marks the choice. 'in place' runs where an input lies already; 'move' is the\n"
        "cost of redistributing inputs, or of unloading them from elsewhere first;\n"
        "'afterwards' is what later tasks would lose. -o counts a result as one to unload,\n"
        "but no file is written.",
    .run = run_plan,
};
