#include "host/kb/bh_primitive_reader.h"

bh_status_t bh_read_formula(const bh_reader_t *reader, const bh_yaml_t *node,
                            const bh_formula_t **out)
{
    if (!node)
        return BH_OK;
    BH_TRY(bh_yaml_check_kind(node, BH_YAML_TEXT, reader->err));
    bh_source_t *source = BH_NEW(reader->arena, bh_source_t, 1);
    bh_formula_t *formula = BH_NEW(reader->arena, bh_formula_t, 1);
    if (!source || !formula)
        return BH_OUT_OF_MEMORY(reader->err);
    *source = (bh_source_t){.path = node->path, .text = node->text, .excerpt_line = node->line};
    bh_position_t cursor = {source, source->text};
    BH_TRY(bh_formula_parse(formula, &cursor, reader->arena, reader->err));
    bh_skip_blanks(&cursor);
    if (*cursor.at)
        return BH_UNEXPECTED(cursor, "an operator", reader->err);
    *out = formula;
    return BH_OK;
}

bh_status_t bh_require_formula(const bh_reader_t *reader, const bh_yaml_t *map, const char *key,
                               const bh_formula_t **out)
{
    const bh_yaml_t *node;
    BH_TRY(bh_yaml_require(&node, map, key, BH_YAML_TEXT, reader->err));
    return bh_read_formula(reader, node, out);
}

bh_status_t bh_require_text(const bh_reader_t *reader, const bh_yaml_t *map, const char *key,
                            const char **out)
{
    const bh_yaml_t *node;
    BH_TRY(bh_yaml_require(&node, map, key, BH_YAML_TEXT, reader->err));
    *out = node->text;
    return BH_OK;
}

bh_status_t bh_require_choice(const bh_reader_t *reader, const bh_yaml_t *map, const char *key,
                              const char *const *names, int *out)
{
    const bh_yaml_t *node;
    BH_TRY(bh_yaml_require(&node, map, key, BH_YAML_TEXT, reader->err));
    return bh_yaml_choice(node, names, out, reader->err);
}

bh_status_t bh_read_operand(const bh_reader_t *reader, const bh_yaml_t *node, int *out)
{
    BH_TRY(bh_yaml_check_kind(node, BH_YAML_TEXT, reader->err));
    *out = bh_primitive_operand(reader->primitive, node->text);
    if (*out == BH_NO_OPERAND)
        return BH_YAML_FAIL(node, reader->err, "%s names '%s', which is no array parameter so far",
                            node->key, node->text);
    return BH_OK;
}

bh_status_t bh_read_each(const bh_reader_t *reader, const bh_yaml_t *node, bh_yaml_kind_t kind,
                         bh_status_t (*read)(const bh_reader_t *, const bh_yaml_t *))
{
    BH_TRY(bh_yaml_check_kind(node, kind, reader->err));
    for (size_t i = 0; node && i < node->count; i++)
        BH_TRY(read(reader, &node->items[i]));
    return BH_OK;
}
