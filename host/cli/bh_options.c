#include "host/cli/bh_options.h"

#include <assert.h>
#include <getopt.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "host/common/bh_machine_file.h"
#include "host/common/bh_names.h"
#include "host/common/bh_number.h"
#include "host/paths/bh_paths.h"

enum { HELP_COLUMN = 28, FIRST_LONG_CODE = 256 };

static bh_status_t store_flag(const bh_option_t *option, const char *text, bh_error_t *err)
{
    (void)text, (void)err;
    *(bool *)option->target = true;
    return BH_OK;
}

static bh_status_t store_text(const bh_option_t *option, const char *text, bh_error_t *err)
{
    if (!*text)
        return BH_FAIL(err, BH_ERR_INPUT, "--%s needs a value: %s", option->name,
                       option->value_name);
    *(const char **)option->target = text;
    return BH_OK;
}

static bh_status_t store_texts(const bh_option_t *option, const char *text, bh_error_t *err)
{
    bh_texts_t *texts = option->target;
    if (texts->count == BH_MAX_REPEATS)
        return BH_FAIL(err, BH_ERR_INPUT, "--%s can be given at most %d times", option->name,
                       BH_MAX_REPEATS);
    texts->items[texts->count++] = text;
    return BH_OK;
}

static bh_status_t store_count(const bh_option_t *option, const char *text, bh_error_t *err)
{
    uint64_t value;
    if (bh_parse_count(text, &value) && value >= option->least && value <= option->most) {
        *(uint64_t *)option->target = value;
        return BH_OK;
    }
    if (option->most == UINT64_MAX)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "--%s takes a whole number, %" PRIu64 " or more, not '%s'", option->name,
                       option->least, text);
    return BH_FAIL(err, BH_ERR_INPUT,
                   "--%s takes a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                   option->name, option->least, option->most, text);
}

static bh_status_t store_positive(const bh_option_t *option, const char *text, bh_error_t *err)
{
    double value;
    if (!bh_parse_real(text, &value) || value <= 0)
        return BH_FAIL(err, BH_ERR_INPUT, "--%s takes a number above 0, not '%s'", option->name,
                       text);
    *(double *)option->target = value;
    return BH_OK;
}

static bh_status_t store_choice(const bh_option_t *option, const char *text, bh_error_t *err)
{
    const int index = bh_names_find(option->choices, text);
    if (index < 0)
        return BH_FAIL(err, BH_ERR_INPUT, "--%s takes %s, not '%s'", option->name,
                       bh_names_list(option->choices).text, text);
    *(int *)option->target = index;
    return BH_OK;
}

static bh_status_t store_machine(const bh_option_t *option, const char *text, bh_error_t *err)
{
    BH_TRY(bh_machine_parse(option->target, text, err));
    return bh_paths_settle(option->target, err);
}

bh_option_t *bh_option_add(bh_options_t *options, const char *name, const char *value_name,
                           const char *help, bh_option_store_t *store, void *target)
{
    assert(options->count < BH_MAX_OPTIONS);
    bh_option_t *option = &options->items[options->count++];
    *option = (bh_option_t){
        .name = name, .value_name = value_name, .help = help, .store = store, .target = target};
    return option;
}

bh_option_t *bh_option_flag(bh_options_t *options, const char *name, const char *help, bool *target)
{
    return bh_option_add(options, name, NULL, help, store_flag, target);
}

bh_option_t *bh_option_text(bh_options_t *options, const char *name, const char *value_name,
                            const char *help, const char **target)
{
    return bh_option_add(options, name, value_name, help, store_text, (void *)target);
}

bh_option_t *bh_option_texts(bh_options_t *options, const char *name, const char *value_name,
                             const char *help, bh_texts_t *target)
{
    return bh_option_add(options, name, value_name, help, store_texts, target);
}

bh_option_t *bh_option_count(bh_options_t *options, const char *name, const char *value_name,
                             const char *help, uint64_t least, uint64_t most, uint64_t *target)
{
    bh_option_t *option = bh_option_add(options, name, value_name, help, store_count, target);
    option->least = least;
    option->most = most;
    return option;
}

bh_option_t *bh_option_positive(bh_options_t *options, const char *name, const char *value_name,
                                const char *help, double *target)
{
    return bh_option_add(options, name, value_name, help, store_positive, target);
}

bh_option_t *bh_option_choice(bh_options_t *options, const char *name, const char *const *choices,
                              const char *help, int *target)
{
    bh_option_t *option = bh_option_add(options, name, NULL, help, store_choice, target);
    option->choices = choices;
    return option;
}

bh_option_t *bh_option_machine(bh_options_t *options, bh_machine_t *target)
{
    *target = bh_machine_of(4, 5, 2);
    return bh_option_add(options, "machine", "H,K,S|FILE",
                         "BH(h,k,s), or a YAML machine file. Default: 4,5,2.", store_machine,
                         target);
}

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
        const bool takes_value = option->value_name || option->choices;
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
    return word && option->store == store_texts && strchr(option->value_name, '=') &&
           word[0] != '-' && strchr(word, '=') && access(word, F_OK) != 0;
}

bh_status_t bh_options_parse(bh_options_t *options, int argc, char **argv, size_t least_operands,
                             size_t most_operands, bh_error_t *err)
{
    getopt_table_t table = {0};
    fill_table(&table, options);
    for (int code; (code = getopt_long(argc, argv, table.letters, table.names, NULL)) != -1;) {
        if (code == 'h') {
            bh_options_print_help(options);
            exit(EXIT_SUCCESS);
        }
        bh_option_t *option = option_of_code(options, code);
        if (!option)
            return explain_misuse(options, argv[optind - 1], err);
        BH_TRY(option->store(option, optarg, err));
        while (continues_list(option, argv[optind]))
            BH_TRY(option->store(option, argv[optind++], err));
        option->given = true;
        option->value = optarg;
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

static const bh_option_t *option_named(const bh_options_t *options, const char *name)
{
    static const bh_option_t none;
    for (size_t i = 0; i < options->count; i++)
        if (strcmp(options->items[i].name, name) == 0)
            return &options->items[i];
    return &none;
}

bool bh_option_given(const bh_options_t *options, const char *name)
{
    return option_named(options, name)->given;
}

const char *bh_option_value(const bh_options_t *options, const char *name)
{
    return option_named(options, name)->value;
}
