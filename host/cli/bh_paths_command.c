/* banyan paths: checks how a machine routes, and writes its path tables for users to edit. */
#include <inttypes.h>
#include <stdlib.h>

#include "base/bh_soundness.h"
#include "host/cli/bh_json.h"
#include "host/cli/bh_machine_inputs.h"
#include "host/files/bh_output_file.h"
#include "host/paths/bh_paths.h"

static bh_status_t write_tables(const bh_paths_t *paths, const bh_machine_t *machine,
                                const char *path, bh_error_t *err)
{
    if (bh_machine_pes(machine) > BH_PATH_ENTRIES)
        return BH_FAIL(err, BH_ERR_INPUT, "a machine of over %u nodes has no tables; leave out -o",
                       BH_PATH_ENTRIES);
    bh_outputs_t outputs = {0};
    FILE *stream;
    BH_TRY(bh_outputs_open(&outputs, path, &stream, err));
    bh_paths_write(paths, machine, stream);
    return bh_outputs_commit(&outputs, err);
}

static bh_status_t show(const bh_machine_t *machine, const bh_path_figures_t *figures, bool json,
                        bh_error_t *err)
{
    // clang-format off
    if (json)
        return bh_json_print(json_pack("{si ss sf si si sI sb}",
                                       "format", 1,
                                       "paths", bh_routing_names[machine->routing],
                                       "mean_hops", figures->mean_hops,
                                       "max_hops", figures->max_hops,
                                       "max_routes", figures->max_routes,
                                       "dependencies", (json_int_t)figures->dependencies,
                                       "could_deadlock", figures->has_cycle), err);
    // clang-format on
    printf("BH(%u,%u,%u), paths: %s\n", machine->h, machine->k, machine->s,
           bh_routing_names[machine->routing]);
    printf("  hops                  mean %.6f, most %u\n", figures->mean_hops, figures->max_hops);
    printf("  routes on one link    most %u\n", figures->max_routes);
    printf("  channel dependencies  %" PRIu64 ", %s\n", figures->dependencies,
           figures->has_cycle ? "with a cycle" : "with no cycle");
    if (figures->has_cycle)
        printf("%s\n", figures->cycle.message);
    return BH_OK;
}

static bh_status_t run(int argc, char **argv, bh_error_t *err)
{
    bh_machine_t machine;
    const char *output = NULL;
    bool json = false;
    bh_options_t options = {.command = &bh_paths_command};
    bh_option_machine(&options, &machine);
    bh_option_text(&options, "output", "FILE.yaml", "Write the routes as path tables.", &output)
        ->letter = 'o';
    bh_option_flag(&options, "json", "Print the check's figures as JSON.", &json);
    BH_TRY(bh_options_parse(&options, argc, argv, 0, 0, err));
    BH_TRY(bh_check_spares_machine(output, &options, &machine, err));
    BH_TRY(bh_box_check_links(bh_box_whole(&machine), &machine, err));

    bh_paths_t *paths = NULL;
    bh_path_figures_t figures;
    BH_TRY(bh_paths_create(&paths, &machine, err));
    bh_status_t status = bh_paths_check(paths, &machine, &figures, err);
    if (status == BH_OK && output)
        status = write_tables(paths, &machine, output, err);
    free(paths);
    return status == BH_OK ? show(&machine, &figures, json, err) : status;
}

const bh_cli_command_t bh_paths_command = {
    .name = "paths",
    .operands = "",
    .summary = "Check that every route arrives and none can deadlock; write path tables.",
    .details = "The routes are those of the whole machine: by the routing rule, or by the tables\n"
               "that the machine file's 'paths' and 'dead_links' call for.",
    .run = run,
};
