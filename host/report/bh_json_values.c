#include "host/report/bh_json_values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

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

json_t *bh_json_whole(double number)
{
    return json_integer(llround(number));
}

typedef struct {
    char *text;
    size_t length, capacity;
    bool has_failed; /* Jansson overlooks a failure to write a key. */
} dump_t;

static int add_text(const char *text, size_t length, void *user)
{
    dump_t *dump = user;
    if (dump->length + length >= dump->capacity) {
        const size_t capacity = 2 * (dump->length + length) + 1;
        char *larger = realloc(dump->text, capacity);
        if (!larger) {
            dump->has_failed = true;
            return -1;
        }
        dump->text = larger;
        dump->capacity = capacity;
    }
    memcpy(dump->text + dump->length, text, length);
    dump->length += length;
    dump->text[dump->length] = '\0';
    return 0;
}

char *bh_json_dump(const json_t *value)
{
    dump_t dump = {0};
    if (json_dump_callback(value, add_text, &dump, BH_JSON_STYLE) == 0 && !dump.has_failed)
        return dump.text;
    free(dump.text);
    return NULL;
}
