/* Sets a command's options from its command line:
 *
 *     bh_options_t options = {.command = &bh_topo_command};
 *     bh_option_machine(&options, &machine);
 *     bh_option_flag(&options, "json", "Print the figures as JSON.", &json);
 *     BH_TRY(bh_options_parse(&options, argc, argv, 0, 0, err));
 */
#pragma once
#include "host/cli/bh_command.h"
#include "host/options/bh_option.h"

/* On --help, prints the help and exits. */
BH_MUST_CHECK bh_status_t bh_options_parse(bh_options_t *options, int argc, char **argv,
                                           size_t least_operands, size_t most_operands,
                                           bh_error_t *err);

void bh_options_print_help(const bh_options_t *options);
