/* Reads `starts`: the primitives that a high-level alternative may start, and their arguments. The
 * primitives themselves are looked up when a call is planned. */
#include <string.h>

#include "host/kb/bh_primitive_reader.h"

static bh_status_t read_array(const bh_reader_t *reader, const bh_yaml_t *node,
                              bh_subtask_argument_t *argument)
{
    static const char *const keys[] = {"type", "shape", NULL};
    const bh_yaml_t *shape;
    BH_TRY(bh_yaml_check_keys(node, keys, reader->err));
    BH_TRY(bh_require_formula(reader, node, "type", &argument->element));
    BH_TRY(bh_yaml_require(&shape, node, "shape", BH_YAML_LIST, reader->err));
    if (shape->count > BH_MAX_DIMENSIONS)
        return BH_YAML_FAIL(shape, reader->err, "an array has at most %d axes", BH_MAX_DIMENSIONS);
    argument->axis_count = (uint32_t)shape->count;
    for (size_t i = 0; i < shape->count; i++)
        BH_TRY(bh_read_formula(reader, &shape->items[i], &argument->axes[i]));
    return BH_OK;
}

static bh_status_t read_entry(const bh_reader_t *reader, const bh_yaml_t *node,
                              bh_subtask_entry_t *entry)
{
    static const char *const keys[] = {"name", "primitive", "levels", "arguments", NULL};
    const bh_yaml_t *arguments;
    entry->node = node;
    BH_TRY(bh_yaml_check_keys(node, keys, reader->err));
    BH_TRY(bh_require_text(reader, node, "name", &entry->name));
    BH_TRY(bh_require_text(reader, node, "primitive", &entry->primitive));
    BH_TRY(bh_read_formula(reader, bh_yaml_find(node, "levels"), &entry->levels));
    BH_TRY(bh_yaml_require(&arguments, node, "arguments", BH_YAML_MAP, reader->err));
    for (const bh_yaml_t *item = arguments->items; entry->argument_count < arguments->count;
         item++) {
        bh_subtask_argument_t *argument =
            BH_APPEND(reader->arena, entry->arguments, entry->argument_count);
        if (!argument)
            return BH_OUT_OF_MEMORY(reader->err);
        argument->node = item;
        BH_TRY(item->kind == BH_YAML_MAP ? read_array(reader, item, argument)
                                         : bh_read_formula(reader, item, &argument->number));
    }
    return BH_OK;
}

/* `time` uses the name, so it must not hide another there. */
static bh_status_t check_name(const bh_reader_t *reader, const bh_alternative_t *alternative,
                              const bh_subtask_entry_t *entry)
{
    const bh_primitive_t *primitive = reader->primitive;
    const char *name = entry->name;
    bool taken = false;
    for (const bh_subtask_entry_t *other = alternative->starts; other < entry; other++)
        taken |= strcmp(other->name, name) == 0;
    for (size_t i = 0; i < primitive->value_count; i++)
        taken |= strcmp(primitive->values[i].name, name) == 0;
    if (taken || !*name || name[bh_name_length(name, false)])
        return BH_YAML_FAIL(entry->node, reader->err,
                            "'%s' cannot name this entry; use a new name of letters, digits and _",
                            name);
    return BH_OK;
}

bh_status_t bh_read_starts(const bh_reader_t *reader, const bh_yaml_t *node,
                           bh_alternative_t *alternative)
{
    const bh_yaml_t *starts;
    BH_TRY(bh_yaml_require(&starts, node, "starts", BH_YAML_LIST, reader->err));
    if (starts->count < 1 || starts->count > BH_MAX_STARTS)
        return BH_YAML_FAIL(starts, reader->err, "starts has 1 to %d entries, not %zu",
                            BH_MAX_STARTS, starts->count);
    alternative->starts = BH_NEW(reader->arena, bh_subtask_entry_t, starts->count);
    if (!alternative->starts)
        return BH_OUT_OF_MEMORY(reader->err);
    alternative->start_count = starts->count;
    for (size_t i = 0; i < starts->count; i++) {
        BH_TRY(read_entry(reader, &starts->items[i], &alternative->starts[i]));
        BH_TRY(check_name(reader, alternative, &alternative->starts[i]));
    }
    return BH_OK;
}
