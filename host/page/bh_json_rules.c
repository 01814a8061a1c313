#include "host/page/bh_json_rules.h"

#include <stdbool.h>
#include <string.h>

static bh_status_t check_kind(const json_t *value, bh_json_kind_t kind, bh_error_t *err)
{
    static const char *const names[] = {[BH_JSON_COUNT] = "a whole number from 0 up",
                                        [BH_JSON_NUMBER] = "a number",
                                        [BH_JSON_TEXT] = "text",
                                        [BH_JSON_OBJECT] = "an object",
                                        [BH_JSON_LIST] = "a list"};
    const bool is[] = {[BH_JSON_COUNT] = json_is_integer(value) && json_integer_value(value) >= 0,
                       [BH_JSON_NUMBER] = json_is_number(value),
                       [BH_JSON_TEXT] = json_is_string(value),
                       [BH_JSON_OBJECT] = json_is_object(value),
                       [BH_JSON_LIST] = json_is_array(value)};
    return is[kind] ? BH_OK : BH_FAIL(err, BH_ERR_INPUT, " is not %s", names[kind]);
}

static bh_status_t follow(const json_t *value, const char *path, bh_json_kind_t kind,
                          bh_error_t *err);

static bh_status_t follow_items(const json_t *list, const char *path, bh_json_kind_t kind,
                                bh_error_t *err)
{
    BH_TRY(check_kind(list, BH_JSON_LIST, err));
    for (size_t i = 0; i < json_array_size(list); i++) {
        if (follow(json_array_get(list, i), path, kind, err) != BH_OK) {
            bh_error_prefix(err, "[%zu]", i);
            return BH_ERR_INPUT;
        }
    }
    return BH_OK;
}

/* A failure's message grows at the front, by a step for each call that returns. */
static bh_status_t follow(const json_t *value, const char *path, bh_json_kind_t kind,
                          bh_error_t *err)
{
    if (!*path)
        return check_kind(value, kind, err);
    if (*path == '*')
        return follow_items(value, path + 1, kind, err);
    BH_TRY(check_kind(value, BH_JSON_OBJECT, err));
    const char *key = path + 1;
    const size_t length = strcspn(key, ".?*");
    const json_t *member = json_object_getn(value, key, length);
    if (*path == '?' && (!member || json_is_null(member)))
        return BH_OK;
    const bh_status_t status = member ? follow(member, key + length, kind, err)
                                      : BH_FAIL(err, BH_ERR_INPUT, " is missing");
    if (status != BH_OK)
        bh_error_prefix(err, ".%.*s", (int)length, key);
    return status;
}

bh_status_t bh_json_check(const json_t *value, const bh_json_rule_t *rules, bh_error_t *err)
{
    bh_error_t fault;
    for (const bh_json_rule_t *rule = rules; rule->path; rule++)
        if (follow(value, rule->path, rule->kind, &fault) != BH_OK)
            return BH_FAIL(err, BH_ERR_INPUT, "%s", fault.message + (fault.message[0] == '.'));
    return BH_OK;
}
