/* banyan plan: runs the monitor with no machine, and shows what it would choose. */
#include <string.h>

#include "host/cli/bh_machine_inputs.h"
#include "host/cli/bh_plan_output.h"
#include "host/cli/bh_programs.h"
#include "host/files/bh_output_file.h"

typedef struct {
    bh_programs_t programs;
    bh_dry_run_t dry_run;
    const char *graph_path;
    bool all, json;
    bool out_of_memory;
    bh_outputs_t outputs;
} command_t;

static void note_choice(void *user, const bh_record_t *record, const bh_candidates_t *candidates,
                        size_t chosen)
{
    command_t *command = user;
    bh_arena_t *arena = &command->programs.arena;
    const bh_candidates_t copy = {BH_NEW(arena, bh_candidate_t, candidates->count),
                                  BH_NEW(arena, bh_price_t, candidates->count), candidates->count};
    bh_choice_t *choice = BH_APPEND(arena, command->dry_run.choices, command->dry_run.count);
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
    const bh_programs_t *programs = &command->programs;
    const char *path = command->graph_path;
    bool is_read = false;
    for (size_t i = 0; i < programs->count; i++)
        is_read |= bh_output_files_collide(path, programs->paths[i]);
    for (size_t i = 0; i < programs->input_texts.count; i++)
        is_read |= bh_output_files_collide(path, programs->inputs[i].value);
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
    BH_TRY(bh_dry_run_draw(file, &command->dry_run, err));
    return bh_outputs_commit(&command->outputs, err);
}

static bh_status_t plan(command_t *command, int argc, char **argv, bh_error_t *err)
{
    bh_programs_t *programs = &command->programs;
    bh_options_t options = {.command = &bh_plan_command};
    bh_programs_declare(programs, &options);
    bh_option_flag(&options, "all", "Show every rival, not only the closest.", &command->all);
    bh_option_text(&options, "graph", "FILE.dot", "Write the precedence graph for Graphviz.",
                   &command->graph_path);
    bh_option_flag(&options, "json", "Print the choices and every rival as JSON.", &command->json);
    BH_TRY(bh_options_parse(&options, argc, argv, 1, SIZE_MAX, err));
    BH_TRY(
        bh_check_spares_machine(command->graph_path, &options, &programs->settings.machine, err));

    programs->settings.on_start = note_choice;
    programs->settings.user = command;
    BH_TRY(bh_programs_load(programs, &options, err));
    BH_TRY(bh_monitor_run(programs->monitor, NULL, err));
    if (command->out_of_memory)
        return BH_OUT_OF_MEMORY(err);
    command->dry_run.monitor = programs->monitor;
    command->dry_run.machine = &programs->settings.machine;

    if (command->graph_path)
        BH_TRY(write_graph(command, err));
    if (command->json)
        return bh_json_print(bh_dry_run_as_json(&command->dry_run), err);
    bh_dry_run_print(&command->dry_run, command->all);
    return BH_OK;
}

static bh_status_t run_plan(int argc, char **argv, bh_error_t *err)
{
    command_t command = {0};
    const bh_status_t status = plan(&command, argc, argv, err);
    bh_outputs_discard(&command.outputs);
    bh_programs_release(&command.programs);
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
