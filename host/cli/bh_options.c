#include "host/cli/bh_options.h"

#include <getopt.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "host/common/bh_names.h"

enum { HELP_COLUMN = 28, FIRST_LONG_CODE = 256 };

static void print_option(const bh_option_t *option)
{
    int width = option->letter ? printf("  -%c, --%s", option->letter, option->name)
                               : printf("  --%s", option->name);
    if (option->value_name)
        width += printf(" %s", option->value_name);
    for (size_t i = 0; option->choices && option->choices[i]; i++)
        width += printf("%c%s", i ? '|' : ' ', option->choices[i]);
    if (width + 2 > HELP_COLUMN) {
        putchar('\n');
        width = 0;
    }
    printf("%*s%s\n", HELP_COLUMN - width, "", option->help);
}

void bh_options_print_help(const bh_options_t *options)
{
    const bh_cli_command_t *command = options->command;
    printf("Usage: banyan %s %s%s[OPTION...]\n\n%s\n", command->name, command->operands,
           *command->operands ? " " : "", command->summary);
    if (command->details)
        printf("\n%s\n", command->details);
    printf("\nOptions:\n");
    for (size_t i = 0; i < options->count; i++)
        print_option(&options->items[i]);
    print_option(&(bh_option_t){.name = "help", .letter = 'h', .help = "Show this help."});
}

/* The options as getopt_long wants them. */
typedef struct {
    struct option names[BH_MAX_OPTIONS + 2];
    char letters[2 * BH_MAX_OPTIONS + 3];
} getopt_table_t;

static void fill_table(getopt_table_t *table, const bh_options_t *options)
{
    char *letter = stpcpy(table->letters, ":h");
    for (size_t i = 0; i < options->count; i++) {
        const bh_option_t *option = &options->items[i];
        const bool takes_value = !bh_option_is_flag(option);
        table->names[i] =
            (struct option){option->name, takes_value, NULL, FIRST_LONG_CODE + (int)i};
        if (option->letter)
            *letter++ = option->letter;
        if (option->letter && takes_value)
            *letter++ = ':';
    }
    table->names[options->count] = (struct option){"help", no_argument, NULL, 'h'};
}

static bh_option_t *option_of_code(bh_options_t *options, int code)
{
    if (code >= FIRST_LONG_CODE)
        return &options->items[code - FIRST_LONG_CODE];
    for (size_t i = 0; code && i < options->count; i++)
        if (options->items[i].letter == code)
            return &options->items[i];
    return NULL;
}

static bh_status_t explain_misuse(bh_options_t *options, const char *word, bh_error_t *err)
{
    const char *command = options->command->name;
    const bh_option_t *option = option_of_code(options, optopt);
    if (option)
        return BH_FAIL(err, BH_ERR_INPUT, "--%s %s; see 'banyan %s --help'", option->name,
                       strchr(word, '=') ? "takes no value" : "needs a value", command);
    if (optopt)
        return BH_FAIL(err, BH_ERR_INPUT, "%s has no option -%c; see 'banyan %s --help'", command,
                       optopt, command);

    char name[64];
    snprintf(name, sizeof name, "%.*s", (int)strcspn(word + 2, "="), word + 2);
    bh_nearest_t nearest = {.wanted = name};
    for (size_t i = 0; i < options->count; i++)
        bh_nearest_offer(&nearest, options->items[i].name);
    if (nearest.best)
        return BH_FAIL(err, BH_ERR_INPUT, "%s has no option --%s; did you mean --%s?", command,
                       name, nearest.best);
    return BH_FAIL(err, BH_ERR_INPUT, "%s has no option --%s; see 'banyan %s --help'", command,
                   name, command);
}

/* Whether a word that follows `-i A=a.csv` is one more such value, rather than an operand. */
static bool continues_list(const bh_option_t *option, const char *word)
{
    return word && bh_option_is_repeatable(option) && strchr(option->value_name, '=') &&
           word[0] != '-' && strchr(word, '=') && access(word, F_OK) != 0;
}

bh_status_t bh_options_parse(bh_options_t *options, int argc, char **argv, size_t least_operands,
                             size_t most_operands, bh_error_t *err)
{
    if (options->overflowed)
        return BH_FAIL(err, BH_ERR_INPUT, "%s declares too many options; raise BH_MAX_OPTIONS",
                       options->command->name);
    getopt_table_t table = {0};
    fill_table(&table, options);
    optind = 0; /* A sweep parses many lines. */
    for (int code; (code = getopt_long(argc, argv, table.letters, table.names, NULL)) != -1;) {
        if (code == 'h') {
            bh_options_print_help(options);
            exit(EXIT_SUCCESS);
        }
        bh_option_t *option = option_of_code(options, code);
        if (!option)
            return explain_misuse(options, argv[optind - 1], err);
        BH_TRY(bh_option_set(option, optarg, err));
        while (continues_list(option, argv[optind]))
            BH_TRY(bh_option_set(option, argv[optind++], err));
    }

    const bh_cli_command_t *command = options->command;
    options->operands = argv + optind;
    options->operand_count = (size_t)(argc - optind);
    if (options->operand_count < least_operands)
        return BH_FAIL(err, BH_ERR_INPUT, "%s needs %s; see 'banyan %s --help'", command->name,
                       command->operands, command->name);
    if (options->operand_count > most_operands)
        return BH_FAIL(err, BH_ERR_INPUT, "%s has no use for '%s'; see 'banyan %s --help'",
                       command->name, options->operands[most_operands], command->name);
    return BH_OK;
}
