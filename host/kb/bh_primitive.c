#include "host/kb/bh_primitive.h"

#include <string.h>

#include "host/kb/bh_primitive_reader.h"

enum { FORMAT = 1 };

#define PE_NETWORK_NAMES "mesh", "cube", "ring", "tree"
#define PE_MODE_NAMES "simd", "mimd"

const char *const bh_pe_network_names[] = {PE_NETWORK_NAMES, NULL};
const char *const bh_network_names[] = {PE_NETWORK_NAMES, "none", NULL};
const char *const bh_pe_mode_names[] = {PE_MODE_NAMES, NULL};
const char *const bh_mode_names[] = {PE_MODE_NAMES, "serial", "high-level", NULL};
const char *const bh_layout_names[] = {
    [BH_LAYOUT_TILES] = "tiles",
    [BH_LAYOUT_ROWS] = "rows",
    [BH_LAYOUT_COLUMNS] = "columns",
    [BH_LAYOUT_RANK_ROWS] = "rank-rows",
    [BH_LAYOUT_BLOCKS] = "blocks",
    [BH_LAYOUT_CYCLIC] = "cyclic",
    [BH_LAYOUT_REPLICATED] = "replicated",
    [BH_LAYOUT_ROOT] = "root",
    [BH_LAYOUT_DISTRIBUTED] = "distributed",
    NULL,
};
const char *const bh_distribution_names[] = {"block", "cyclic", "block-cyclic", "group-block",
                                             NULL};

bh_status_t bh_primitive_name_check(const char *name, bh_error_t *err)
{
    if (!*name || name[bh_name_length(name, true)])
        return BH_FAIL(err, BH_ERR_INPUT,
                       "a program cannot call '%s'; use letters, digits and hyphens, as in "
                       "Median-Filter",
                       name);
    if (bh_is_keyword(name))
        return BH_FAIL(err, BH_ERR_INPUT, "'%s' is a keyword of programs; choose another name",
                       name);
    return BH_OK;
}

static bh_status_t read_name(const bh_reader_t *reader, const bh_yaml_t *node, const char **out)
{
    if (bh_primitive_name_check(node->text, reader->err) != BH_OK) {
        bh_yaml_locate(node, reader->err);
        return BH_ERR_INPUT;
    }
    *out = node->text;
    return BH_OK;
}

static bh_status_t read_alias(const bh_reader_t *reader, const bh_yaml_t *node)
{
    bh_primitive_t *primitive = reader->primitive;
    const char **alias = BH_APPEND(reader->arena, primitive->aliases, primitive->alias_count);
    return alias ? read_name(reader, node, alias) : BH_OUT_OF_MEMORY(reader->err);
}

static bh_status_t read_composite(const bh_reader_t *reader, const bh_yaml_t *root)
{
    bh_primitive_t *primitive = reader->primitive;
    const char *file;
    BH_TRY(bh_require_text(reader, root, "composite", &file));
    primitive->composite = bh_arena_format(reader->arena, "%s/%s", primitive->folder, file);
    return primitive->composite ? BH_OK : BH_OUT_OF_MEMORY(reader->err);
}

static bh_status_t read_entry(const bh_reader_t *reader, const bh_yaml_t *root)
{
    static const char *const composite_keys[] = {"format",  "name",      "aliases",
                                                 "summary", "composite", NULL};
    static const char *const keys[] = {"format",     "name",       "aliases", "summary",
                                       "parameters", "options",    "let",     "requires",
                                       "failures",   "specialise", "passes",  "alternatives",
                                       "batch",      "composite",  "trials",  NULL};
    const bool is_composite = bh_yaml_find(root, "composite");
    BH_TRY(bh_yaml_check_keys(root, is_composite ? composite_keys : keys, reader->err));

    const bh_yaml_t *name;
    BH_TRY(bh_yaml_require(&name, root, "name", BH_YAML_TEXT, reader->err));
    BH_TRY(read_name(reader, name, &reader->primitive->name));
    BH_TRY(bh_read_each(reader, bh_yaml_find(root, "aliases"), BH_YAML_LIST, read_alias));
    BH_TRY(bh_require_text(reader, root, "summary", &reader->primitive->summary));
    if (is_composite)
        return read_composite(reader, root);
    static const char *const kinds[] = {"patches", "outlines", "dominant", "noise", "none", NULL};
    int kind = BH_TRIALS_ON_PATCHES;
    BH_TRY(bh_yaml_choice(bh_yaml_find(root, "trials"), kinds, &kind, reader->err));
    reader->primitive->trial_data = (bh_trial_data_t)kind;
    BH_TRY(bh_read_definition(reader, root));
    return bh_read_table(reader, root);
}

bh_status_t bh_primitive_read(bh_primitive_t **out, bh_arena_t *arena, const char *folder,
                              bh_error_t *err)
{
    const bh_reader_t reader = {BH_NEW(arena, bh_primitive_t, 1), arena, err};
    const char *path = bh_arena_format(arena, "%s/primitive.yaml", folder);
    const char *folder_copy = bh_arena_format(arena, "%s", folder);
    if (!reader.primitive || !path || !folder_copy)
        return BH_OUT_OF_MEMORY(err);
    reader.primitive->folder = folder_copy;
    const bh_yaml_t *root;
    BH_TRY(bh_yaml_read(&root, arena, path, FORMAT, err));
    BH_TRY(read_entry(&reader, root));
    *out = reader.primitive;
    return BH_OK;
}

int bh_primitive_operand(const bh_primitive_t *primitive, const char *name)
{
    for (size_t i = 0; i < primitive->operand_count; i++)
        if (strcmp(primitive->operands[i]->name, name) == 0)
            return (int)i;
    return BH_NO_OPERAND;
}

bool bh_primitive_is_called(const bh_primitive_t *primitive, const char *name)
{
    for (size_t i = 0; i < primitive->alias_count; i++)
        if (strcasecmp(primitive->aliases[i], name) == 0)
            return true;
    return strcasecmp(primitive->name, name) == 0;
}
