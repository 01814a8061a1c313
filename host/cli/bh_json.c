#include "host/cli/bh_json.h"

#include <string.h>

bh_status_t bh_json_print(json_t *value, bh_error_t *err)
{
    if (!value)
        return BH_OUT_OF_MEMORY(err);
    json_dumpf(value, stdout, BH_JSON_STYLE);
    putchar('\n');
    json_decref(value);
    return BH_OK;
}

json_t *bh_json_text(const char *text)
{
    json_t *string = json_string(text);
    char *ascii = string ? NULL : strdup(text);
    if (!ascii)
        return string;
    for (char *byte = ascii; *byte; byte++)
        if (*byte & 0x80)
            *byte = '?';
    string = json_string(ascii);
    free(ascii);
    return string;
}

json_t *bh_json_merge(json_t *object, json_t *more)
{
    if (json_object_update_new(object, more) == 0)
        return object;
    json_decref(object);
    return NULL;
}

json_t *bh_json_append(json_t *array, json_t *item)
{
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}
