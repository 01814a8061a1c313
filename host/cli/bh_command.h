/* A command of the program. Each has a file of its own, and a line in the table in main.c. */
#pragma once
#include "base/bh_status.h"

struct bh_options;

typedef struct bh_cli_command {
    const char *name;     /* "run", or two words, as in "kb list". */
    const char *operands; /* For the usage line: "PROGRAM.ban...", or "". */
    const char *summary;  /* One line for `banyan --help`. */
    const char *details;  /* The rest of the command's own help, or NULL. */
    /* argv[0] is the last word of the name. A failure is printed by main. */
    bh_status_t (*run)(int argc, char **argv, bh_error_t *err);
    /* For a sweep; NULL if it cannot run the command. Declares the options in *options, refuses the
     * words that `run` would refuse before it starts, and runs nothing. The options' targets do not
     * outlive the call. */
    bh_status_t (*check)(struct bh_options *options, int argc, char **argv, bh_error_t *err);
} bh_cli_command_t;

extern const bh_cli_command_t bh_run_command;
extern const bh_cli_command_t bh_exec_command;
extern const bh_cli_command_t bh_cc_command;
extern const bh_cli_command_t bh_kb_list_command;
extern const bh_cli_command_t bh_kb_show_command;
extern const bh_cli_command_t bh_kb_new_command;
extern const bh_cli_command_t bh_kb_calibrate_command;
extern const bh_cli_command_t bh_plan_command;
extern const bh_cli_command_t bh_sched_command;
extern const bh_cli_command_t bh_topo_command;
extern const bh_cli_command_t bh_traffic_command;
extern const bh_cli_command_t bh_paths_command;
extern const bh_cli_command_t bh_sweep_command;
extern const bh_cli_command_t bh_report_command;
