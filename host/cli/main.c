/* Finds the command that the user names, runs it, and turns its failure into a message. */
#include <errno.h>
#include <signal.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>

#include "host/cli/bh_command.h"
#include "host/cli/bh_heap_tuning.h"
#include "host/cli/bh_invocation.h"
#include "host/cli/bh_progress.h"
#include "host/common/bh_names.h"

static const bh_cli_command_t *const commands[] = {
    &bh_run_command,    &bh_plan_command,         &bh_exec_command,
    &bh_cc_command,     &bh_kb_list_command,      &bh_kb_show_command,
    &bh_kb_new_command, &bh_kb_calibrate_command, &bh_sched_command,
    &bh_topo_command,   &bh_traffic_command,      &bh_paths_command,
    &bh_sweep_command,  &bh_report_command,       NULL,
};

/* The second word of the command's name, if its first word is `group`. */
static const char *name_in_group(const bh_cli_command_t *command, const char *group)
{
    const size_t length = strlen(group);
    const bool belongs = strncmp(command->name, group, length) == 0 && command->name[length] == ' ';
    return belongs ? command->name + length + 1 : NULL;
}

/* Lists the commands of one group, or all of them if that is NULL. */
static void print_help(const char *group)
{
    printf("Usage: banyan COMMAND [OPTION...]\n\n"
           "Simulates a partitionable, knowledge-based parallel computer.\n\nCommands:\n");
    for (const bh_cli_command_t *const *command = commands; *command; command++)
        if (!group || name_in_group(*command, group))
            printf("  %-14s%s\n", (*command)->name, (*command)->summary);
    printf("\n'banyan COMMAND --help' explains a command; 'banyan --version' shows the version.\n");
}

static bool asks_for_help(const char *word)
{
    return !strcmp(word, "--help") || !strcmp(word, "-h") || !strcmp(word, "help");
}

static bh_status_t run_command(int argc, char **argv, bh_error_t *err)
{
    const char *first = argv[1], *second = argc > 2 ? argv[2] : "";
    const char *siblings[sizeof commands / sizeof(void *)] = {NULL};
    size_t sibling_count = 0;
    bh_nearest_t nearest = {.wanted = first};
    for (const bh_cli_command_t *const *command = commands; *command; command++) {
        if (strcmp((*command)->name, first) == 0)
            return (*command)->run(argc - 1, argv + 1, err);
        const char *name = name_in_group(*command, first);
        if (name && strcmp(name, second) == 0)
            return (*command)->run(argc - 2, argv + 2, err);
        if (name)
            siblings[sibling_count++] = name;
        bh_nearest_offer(&nearest, (*command)->name);
    }
    if (sibling_count && asks_for_help(second)) {
        print_help(first);
        return BH_OK;
    }
    if (sibling_count)
        return BH_FAIL(err, BH_ERR_INPUT, "'banyan %s' must be followed by %s", first,
                       bh_names_list(siblings).text);
    return BH_FAIL(err, BH_ERR_INPUT, "there is no command '%s'%s", first,
                   nearest.best ? bh_nearest_hint(&nearest).text : "; see 'banyan --help'");
}

/* "help kb show" is "kb show --help". */
static bh_status_t explain_command(int argc, char **argv, bh_error_t *err)
{
    static char help[] = "--help";
    memmove((void *)(argv + 1), (const void *)(argv + 2), (size_t)(argc - 2) * sizeof *argv);
    argv[argc - 1] = help;
    return run_command(argc, argv, err);
}

static bh_status_t run(int argc, char **argv, bh_error_t *err)
{
    if (!bh_invocation_record(argc, argv))
        return BH_OUT_OF_MEMORY(err);
    if (argc < 2)
        return BH_FAIL(err, BH_ERR_INPUT, "no command is given; see 'banyan --help'");
    if (asks_for_help(argv[1]) && argc == 2)
        print_help(NULL);
    else if (asks_for_help(argv[1]))
        BH_TRY(explain_command(argc, argv, err));
    else if (strcmp(argv[1], "--version") == 0)
        printf("banyan %s\n", BH_VERSION);
    else
        BH_TRY(run_command(argc, argv, err));
    if (fflush(stdout) != 0 || ferror(stdout))
        return BH_FAIL(err, BH_ERR_INPUT, "cannot write to standard output: %s", strerror(errno));
    return BH_OK;
}

int main(int argc, char **argv)
{
    bh_tune_heap();
    signal(SIGXFSZ, SIG_IGN); /* A limit on file size is then an error like a full disk. */
    bh_error_t err = {""};
    const bh_status_t status = run(argc, argv, &err);
    bh_progress_end();
    if (status != BH_OK) {
        fflush(stdout);
        fprintf(stderr, "banyan: error: %s\n", err.message);
        bh_invocation_print_replay(stderr);
    }
    return (int)status;
}
