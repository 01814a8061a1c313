/* A command's options. Declaring one says where its value goes and what --help shows for it:
 *
 *     bh_options_t options = {.command = &bh_topo_command};
 *     bh_option_machine(&options, &machine);
 *     bh_option_flag(&options, "json", "Print the figures as JSON.", &json);
 *     BH_TRY(bh_options_parse(&options, argc, argv, 0, 0, err));
 *
 * A target keeps its value unless the option is given. */
#pragma once
#include <stddef.h>

#include "base/bh_machine.h"
#include "host/cli/bh_command.h"

enum { BH_MAX_OPTIONS = 96, BH_MAX_REPEATS = 256 };

/* The values of an option that may be repeated. If they are NAME=VALUE, several may also follow
 * one mention of it. */
typedef struct {
    const char *items[BH_MAX_REPEATS];
    size_t count;
} bh_texts_t;

typedef struct bh_option bh_option_t;

/* Checks a value and puts it into the option's target. `text` is NULL for a flag. */
typedef bh_status_t bh_option_store_t(const bh_option_t *option, const char *text, bh_error_t *err);

struct bh_option {
    const char *name;
    char letter;            /* Its short form, or 0. */
    const char *value_name; /* NULL for a flag or a choice. */
    const char *help;
    bh_option_store_t *store;
    void *target;
    const char *const *choices;
    uint64_t least, most;
    bool given;
    const char *value; /* As it was last given. */
};

typedef struct {
    const bh_cli_command_t *command;
    bh_option_t items[BH_MAX_OPTIONS];
    size_t count;
    char **operands; /* The words that are no options, once parsed. */
    size_t operand_count;
} bh_options_t;

/* Each returns the new option, so that the caller can give it a letter. */
bh_option_t *bh_option_add(bh_options_t *options, const char *name, const char *value_name,
                           const char *help, bh_option_store_t *store, void *target);
bh_option_t *bh_option_flag(bh_options_t *options, const char *name, const char *help,
                            bool *target);
bh_option_t *bh_option_text(bh_options_t *options, const char *name, const char *value_name,
                            const char *help, const char **target);
bh_option_t *bh_option_texts(bh_options_t *options, const char *name, const char *value_name,
                             const char *help, bh_texts_t *target);
bh_option_t *bh_option_count(bh_options_t *options, const char *name, const char *value_name,
                             const char *help, uint64_t least, uint64_t most, uint64_t *target);
bh_option_t *bh_option_positive(bh_options_t *options, const char *name, const char *value_name,
                                const char *help, double *target);
/* `choices` ends with NULL; the target gets an index into it. */
bh_option_t *bh_option_choice(bh_options_t *options, const char *name, const char *const *choices,
                              const char *help, int *target);
/* --machine. Sets the default, BH(4,5,2), at once. */
bh_option_t *bh_option_machine(bh_options_t *options, bh_machine_t *target);

/* On --help, prints the help and exits. */
BH_MUST_CHECK bh_status_t bh_options_parse(bh_options_t *options, int argc, char **argv,
                                           size_t least_operands, size_t most_operands,
                                           bh_error_t *err);

bool bh_option_given(const bh_options_t *options, const char *name);

/* NULL unless the option was given with a value. */
const char *bh_option_value(const bh_options_t *options, const char *name);

void bh_options_print_help(const bh_options_t *options);
