#include "host/sweep/bh_setting.h"

#include <math.h>
#include <string.h>
#include <unistd.h>

#include "host/common/bh_names.h"
#include "host/common/bh_number.h"

#define PROGRAM_KEY "program"

/* Any other option that names a file writes it. */
static const char *const readers[] = {"input",    "expect", "machine", "kb",
                                      "firmware", "replay", NULL};

/* These would take the figures from the sweep, or wait for a person. */
static const char *const unfit[] = {"json",    "report", "csv", "fragmentation",
                                    "verbose", "gdb",    NULL};

bool bh_same_key(const char *key, const char *other_key)
{
    for (; *key && *other_key; key++, other_key++)
        if (*key != *other_key && !(strchr("-_", *key) && strchr("-_", *other_key)))
            return false;
    return *key == *other_key;
}

static bh_setting_kind_t kind_of(const bh_option_t *option)
{
    const char *value = option->value_name;
    if (!value)
        return option->choices ? BH_SETTING_VALUE : BH_SETTING_FLAG;
    if (bh_names_find(readers, option->name) >= 0 || strstr(value, ".swf"))
        return BH_SETTING_READ;
    return strstr(value, "FILE") ? BH_SETTING_WRITTEN : BH_SETTING_VALUE;
}

static bh_status_t describe(bh_setting_key_t *out, const bh_option_t *option,
                            const bh_yaml_t *entry, bh_error_t *err)
{
    if (bh_names_find(unfit, option->name) >= 0)
        return BH_YAML_FAIL(entry, err, "a point of a sweep cannot take --%s; remove it",
                            option->name);
    *out = (bh_setting_key_t){.option = option->name, .kind = kind_of(option)};
    out->takes_names = option->value_name && strncmp(option->value_name, "NAME=", 5) == 0;
    out->repeats = strcmp(option->name, "kb") == 0;
    return BH_OK;
}

bh_status_t bh_setting_key_find(bh_setting_key_t *out, const bh_options_t *options,
                                const bh_yaml_t *entry, bh_error_t *err)
{
    const bh_cli_command_t *command = options->command;
    bh_nearest_t nearest = {.wanted = entry->key};
    if (command == &bh_run_command) {
        *out = (bh_setting_key_t){.kind = BH_SETTING_READ, .repeats = true};
        if (strcmp(entry->key, PROGRAM_KEY) == 0)
            return BH_OK;
        bh_nearest_offer(&nearest, PROGRAM_KEY);
    }
    for (const bh_option_t *option = options->items; option < options->items + options->count;
         option++) {
        if (bh_same_key(option->name, entry->key))
            return describe(out, option, entry, err);
        bh_nearest_offer(&nearest, option->name);
    }
    if (nearest.best)
        return BH_YAML_FAIL(entry, err, "%s has no option '%s'%s", command->name, entry->key,
                            bh_nearest_hint(&nearest).text);
    return BH_YAML_FAIL(entry, err, "%s has no option '%s'; see 'banyan %s --help'", command->name,
                        entry->key, command->name);
}

static bh_status_t append(bh_arena_t *arena, const char ***texts, size_t *count, const char *text,
                          bh_error_t *err)
{
    const char **slot = text ? BH_APPEND(arena, *texts, *count) : NULL;
    if (!slot)
        return BH_OUT_OF_MEMORY(err);
    *slot = text;
    return BH_OK;
}

static bh_status_t make_flag(bh_setting_t *setting, bh_arena_t *arena, const bh_yaml_t *value,
                             bh_error_t *err)
{
    static const char *const answers[] = {"true", "false", "yes", "no", "on", "off", NULL};
    const int answer = bh_names_find(answers, setting->text);
    if (answer < 0)
        return BH_YAML_FAIL(value, err, "%s is true or false, not '%s'", value->key, setting->text);
    setting->text = answers[answer % 2];
    return answer % 2 ? BH_OK
                      : append(arena, &setting->words, &setting->word_count,
                               bh_arena_format(arena, "--%s", setting->key.option), err);
}

/* So that 0.10 and 1e-1 are one point. NULL unless 15 digits hold the number. */
static const char *spell_number(bh_arena_t *arena, const char *text)
{
    double number, again;
    if (text[strspn(text, "0123456789+-.eE")] || !bh_parse_real(text, &number) ||
        fabs(number) >= 1e15)
        return NULL;
    const char *spelling = bh_arena_format(arena, "%.15g", number + 0.0);
    return spelling && bh_parse_real(spelling, &again) && again == number ? spelling : NULL;
}

/* Slips that the command would not explain, or would even take. */
static bh_status_t check_text(const bh_setting_t *setting, const bh_yaml_t *value, bh_error_t *err)
{
    const char *text = setting->text;
    if (!*text)
        return BH_YAML_FAIL(value, err, "%s has no value; write one, or ~ for the default",
                            value->key);
    if (setting->key.kind == BH_SETTING_WRITTEN && !strstr(text, BH_POINT_MARK))
        return BH_YAML_FAIL(value, err,
                            "every point would write %s; put %s in the name, for the point's", text,
                            BH_POINT_MARK);
    if (strcmp(setting->name, "rate") == 0 && strpbrk(text, ",:"))
        return BH_YAML_FAIL(value, err,
                            "a point has one rate, not '%s'; write 0.1, [0.1, 0.3] or "
                            "{from: 0.1, to: 0.9, step: 0.1}",
                            text);
    if (strcmp(setting->name, "machine") == 0 && setting->is_number)
        return BH_YAML_FAIL(value, err,
                            "'%s' names no machine; within [ ], write \"4,5,2\" in quotes", text);
    return BH_OK;
}

static bh_status_t note_paths(bh_setting_t *setting, bh_arena_t *arena, const char *text,
                              bh_error_t *err)
{
    if (setting->key.kind != BH_SETTING_READ || access(text, F_OK) != 0)
        return BH_OK;
    return append(arena, &setting->paths, &setting->path_count, text, err);
}

static bh_status_t add_word(bh_setting_t *setting, bh_arena_t *arena, const char *name,
                            const char *text, bh_error_t *err)
{
    const char *option = setting->key.option;
    const char *word = !option ? bh_arena_format(arena, "%s%s", *text == '-' ? "./" : "", text)
                       : name  ? bh_arena_format(arena, "--%s=%s=%s", option, name, text)
                               : bh_arena_format(arena, "--%s=%s", option, text);
    BH_TRY(append(arena, &setting->words, &setting->word_count, word, err));
    return note_paths(setting, arena, text, err);
}

static bh_status_t join(const char **out, bh_arena_t *arena, const bh_yaml_t *value,
                        bh_error_t *err)
{
    if (value->count > BH_MAX_REPEATS)
        return BH_YAML_FAIL(value, err, "a point takes at most %d values of %s", BH_MAX_REPEATS,
                            value->key);
    *out = value->text;
    for (size_t i = 0; i < value->count; i++) {
        BH_TRY(bh_yaml_check_kind(&value->items[i], BH_YAML_TEXT, err));
        *out = bh_arena_format(arena, "%s%s%s", *out, i ? "," : "", value->items[i].text);
        if (!*out)
            return BH_OUT_OF_MEMORY(err);
    }
    return BH_OK;
}

static const char *name_in_results(bh_arena_t *arena, const char *option, const char *name)
{
    char *text = bh_arena_format(arena, "%s%s%s", option, name ? "_" : "", name ? name : "");
    for (size_t i = 0; text && option[i]; i++)
        text[i] = text[i] == '-' ? '_' : text[i];
    return text;
}

bh_status_t bh_setting_make(bh_setting_t *out, bh_arena_t *arena, bh_setting_key_t key,
                            const char *name, const bh_yaml_t *value, bh_error_t *err)
{
    *out = (bh_setting_t){
        .key = key, .name = name_in_results(arena, key.option ? key.option : PROGRAM_KEY, name)};
    if (!out->name)
        return BH_OUT_OF_MEMORY(err);
    BH_TRY(join(&out->text, arena, value, err));
    if (key.kind == BH_SETTING_FLAG)
        return make_flag(out, arena, value, err);

    const bool is_file = key.kind == BH_SETTING_READ && access(out->text, F_OK) == 0;
    const char *number = is_file || key.repeats ? NULL : spell_number(arena, out->text);
    out->is_number = number;
    out->text = number ? number : out->text;
    BH_TRY(check_text(out, value, err));
    if (!key.repeats || !value->count)
        return add_word(out, arena, name, out->text, err);
    for (size_t i = 0; i < value->count; i++)
        BH_TRY(add_word(out, arena, name, value->items[i].text, err));
    return BH_OK;
}
