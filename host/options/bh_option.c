#include "host/options/bh_option.h"

#include <inttypes.h>
#include <string.h>

#include "host/common/bh_machine_file.h"
#include "host/common/bh_names.h"
#include "host/common/bh_number.h"
#include "host/paths/bh_paths.h"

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
        if (option->is_narrow)
            *(uint32_t *)option->target = (uint32_t)value;
        else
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
    options->overflowed |= options->count == BH_MAX_OPTIONS;
    options->count -= options->overflowed;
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

bh_option_t *bh_option_count32(bh_options_t *options, const char *name, const char *value_name,
                               const char *help, uint32_t least, uint32_t most, uint32_t *target)
{
    bh_option_t *option = bh_option_count(options, name, value_name, help, least, most, NULL);
    option->target = target;
    option->is_narrow = true;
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

bh_option_t *bh_option_find(bh_options_t *options, const char *name)
{
    for (size_t i = 0; i < options->count; i++)
        if (strcmp(options->items[i].name, name) == 0)
            return &options->items[i];
    return NULL;
}

bh_status_t bh_option_set(bh_option_t *option, const char *text, bh_error_t *err)
{
    BH_TRY(option->store(option, text, err));
    option->given = true;
    option->value = text;
    if (option->mark)
        *option->mark = true;
    return BH_OK;
}

bool bh_option_is_repeatable(const bh_option_t *option)
{
    return option->store == store_texts;
}

bool bh_option_given(const bh_options_t *options, const char *name)
{
    const bh_option_t *option = bh_option_find((bh_options_t *)options, name);
    return option && option->given;
}

const char *bh_option_value(const bh_options_t *options, const char *name)
{
    const bh_option_t *option = bh_option_find((bh_options_t *)options, name);
    return option ? option->value : NULL;
}
