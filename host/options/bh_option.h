/* A table of options, which a command line or the library's caller sets. Declaring one says where
 * its value goes and what --help shows for it. A target keeps its value unless the option is given.
 */
#pragma once
#include <stddef.h>

#include "base/bh_machine.h"

#define BH_DEFAULT_MACHINE "4,5,2"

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
    bool is_narrow; /* A count's target has 32 bits. */
    bool *mark;     /* May be NULL. Is set once the option is given. */
    bool given;
    const char *value; /* As it was last given. */
};

typedef struct bh_options {
    const struct bh_cli_command *command; /* NULL in the library. */
    bh_option_t items[BH_MAX_OPTIONS];
    size_t count;
    bool overflowed; /* More were declared than fit. */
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
bh_option_t *bh_option_count32(bh_options_t *options, const char *name, const char *value_name,
                               const char *help, uint32_t least, uint32_t most, uint32_t *target);
bh_option_t *bh_option_positive(bh_options_t *options, const char *name, const char *value_name,
                                const char *help, double *target);
/* `choices` ends with NULL; the target gets an index into it. */
bh_option_t *bh_option_choice(bh_options_t *options, const char *name, const char *const *choices,
                              const char *help, int *target);
/* --machine. Sets the default, BH(4,5,2), at once. */
bh_option_t *bh_option_machine(bh_options_t *options, bh_machine_t *target);

/* NULL if there is none. */
bh_option_t *bh_option_find(bh_options_t *options, const char *name);

/* `text` is borrowed, and NULL for a flag. */
BH_MUST_CHECK bh_status_t bh_option_set(bh_option_t *option, const char *text, bh_error_t *err);

static inline bool bh_option_is_flag(const bh_option_t *option)
{
    return !option->value_name && !option->choices;
}

bool bh_option_is_repeatable(const bh_option_t *option);

bool bh_option_given(const bh_options_t *options, const char *name);

/* NULL unless the option was given with a value. */
const char *bh_option_value(const bh_options_t *options, const char *name);
