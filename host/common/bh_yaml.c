#include "host/common/bh_yaml.h"

#include <stdlib.h>
#include <string.h>
#include <yaml.h>

#include "host/common/bh_names.h"
#include "host/common/bh_number.h"
#include "host/files/bh_input_file.h"

/* Aliases let a short file stand for an endless tree. */
enum { MAX_DEPTH = 32, MAX_NODES = 100000, MAX_BYTES = 1 << 20 };

typedef struct {
    yaml_document_t document;
    bh_arena_t *arena;
    const char *path;
    bh_yaml_t *root;
    size_t nodes;
    bh_error_t *err;
} reader_t;

static bh_status_t copy_node(reader_t *reader, bh_yaml_t *out, int index, unsigned depth);

static bh_status_t too_much(const reader_t *reader, yaml_mark_t mark)
{
    return BH_FAIL(reader->err, BH_ERR_INPUT,
                   "%s:%zu: a YAML file may nest %d deep and hold %d values", reader->path,
                   mark.line + 1, MAX_DEPTH, MAX_NODES);
}

static bh_status_t copy_list(reader_t *reader, bh_yaml_t *out, const yaml_node_t *node,
                             unsigned depth)
{
    out->kind = BH_YAML_LIST;
    for (const yaml_node_item_t *index = node->data.sequence.items.start;
         index < node->data.sequence.items.top; index++) {
        bh_yaml_t *item = BH_APPEND(reader->arena, out->items, out->count);
        if (!item)
            return BH_OUT_OF_MEMORY(reader->err);
        item->key = out->key;
        BH_TRY(copy_node(reader, item, *index, depth + 1));
    }
    return BH_OK;
}

static bh_status_t copy_map(reader_t *reader, bh_yaml_t *out, const yaml_node_t *node,
                            unsigned depth)
{
    out->kind = BH_YAML_MAP;
    for (const yaml_node_pair_t *pair = node->data.mapping.pairs.start;
         pair < node->data.mapping.pairs.top; pair++) {
        bh_yaml_t key = {.key = "a key"};
        BH_TRY(copy_node(reader, &key, pair->key, depth + 1));
        BH_TRY(bh_yaml_check_kind(&key, BH_YAML_TEXT, reader->err));
        if (bh_yaml_find(out, key.text))
            return BH_YAML_FAIL(&key, reader->err, "'%s' is given twice; remove one", key.text);
        bh_yaml_t *item = BH_APPEND(reader->arena, out->items, out->count);
        if (!item)
            return BH_OUT_OF_MEMORY(reader->err);
        item->key = key.text;
        BH_TRY(copy_node(reader, item, pair->value, depth + 1));
        item->line = key.line;
    }
    return BH_OK;
}

static bh_status_t copy_node(reader_t *reader, bh_yaml_t *out, int index, unsigned depth)
{
    const yaml_node_t *node = yaml_document_get_node(&reader->document, index);
    out->path = reader->path;
    out->text = "";
    if (!node)
        return BH_FAIL(reader->err, BH_ERR_INPUT, "%s is empty", reader->path);
    out->line = (unsigned)node->start_mark.line + 1;
    if (depth > MAX_DEPTH || ++reader->nodes > MAX_NODES)
        return too_much(reader, node->start_mark);
    if (node->type == YAML_SEQUENCE_NODE)
        return copy_list(reader, out, node, depth);
    if (node->type == YAML_MAPPING_NODE)
        return copy_map(reader, out, node, depth);
    out->text = bh_arena_copy(reader->arena, (const char *)node->data.scalar.value,
                              node->data.scalar.length);
    return out->text ? BH_OK : BH_OUT_OF_MEMORY(reader->err);
}

static bh_status_t explain_syntax(const reader_t *reader, const yaml_parser_t *parser)
{
    if (parser->error == YAML_MEMORY_ERROR || !parser->problem) /* libyaml does not always say. */
        return BH_OUT_OF_MEMORY(reader->err);
    if (parser->error == YAML_READER_ERROR)
        return BH_FAIL(reader->err, BH_ERR_INPUT, "%s: %s at byte %zu; save it as UTF-8 text",
                       reader->path, parser->problem, parser->problem_offset);
    const bool at_tab = parser->buffer.pointer && *parser->buffer.pointer == '\t';
    return BH_FAIL(reader->err, BH_ERR_INPUT, "%s:%zu:%zu: this is not valid YAML: %s%s",
                   reader->path, parser->problem_mark.line + 1, parser->problem_mark.column + 1,
                   parser->problem, at_tab ? "; indent with spaces, not tabs" : "");
}

/* libyaml would load any depth, in quadratic time, and pass over all documents but the first. */
static bh_status_t survey(reader_t *reader, yaml_parser_t *parser)
{
    for (int depth = 0, documents = 0;;) {
        yaml_event_t event;
        if (!yaml_parser_parse(parser, &event))
            return explain_syntax(reader, parser);
        const yaml_event_type_t type = event.type;
        const yaml_mark_t mark = event.start_mark;
        yaml_event_delete(&event);
        depth += type == YAML_SEQUENCE_START_EVENT || type == YAML_MAPPING_START_EVENT;
        depth -= type == YAML_SEQUENCE_END_EVENT || type == YAML_MAPPING_END_EVENT;
        if (depth > MAX_DEPTH)
            return too_much(reader, mark);
        if (type == YAML_DOCUMENT_START_EVENT && documents++)
            return BH_FAIL(reader->err, BH_ERR_INPUT,
                           "%s:%zu: a second document starts; remove the ---", reader->path,
                           mark.line + 1);
        if (type == YAML_STREAM_END_EVENT)
            return BH_OK;
    }
}

static bh_status_t load(reader_t *reader, yaml_parser_t *parser)
{
    if (!yaml_parser_load(parser, &reader->document))
        return explain_syntax(reader, parser);
    const bh_status_t status = copy_node(reader, reader->root, 1, 0);
    yaml_document_delete(&reader->document);
    return status;
}

static bh_status_t parse(reader_t *reader, const bh_content_t *text,
                         bh_status_t (*pass)(reader_t *, yaml_parser_t *))
{
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser))
        return BH_OUT_OF_MEMORY(reader->err);
    yaml_parser_set_input_string(&parser, (const unsigned char *)text->data, text->size);
    const bh_status_t status = pass(reader, &parser);
    yaml_parser_delete(&parser);
    return status;
}

/* Hides what libyaml refuses although it means nothing: tabs on lines without content, and comments
 * that are not UTF-8. */
static void tidy(char *text)
{
    for (char *line = text; *line; line += *line == '\n') {
        const size_t indent = strspn(line, " \t");
        if (strchr("#\n", line[indent]))
            memset(line, ' ', indent);
        for (bool in_comment = false; *line && *line != '\n'; line++) {
            in_comment |= *line == '#' && (line == text || strchr(" \t\n", line[-1]));
            if (in_comment && *line & 0x80)
                *line = '?';
        }
    }
}

/* A file that is valid stays as it is, since a # may also stand in quotes. */
static bh_status_t read_text(reader_t *reader, bh_content_t *text)
{
    if (parse(reader, text, survey) != BH_OK) {
        tidy(text->data);
        BH_TRY(parse(reader, text, survey));
    }
    return parse(reader, text, load);
}

static bh_status_t check_format(const bh_yaml_t *root, unsigned format, bh_error_t *err)
{
    BH_TRY(bh_yaml_check_kind(root, BH_YAML_MAP, err));
    const bh_yaml_t *entry = bh_yaml_find(root, "format");
    if (!entry)
        return BH_YAML_FAIL(root, err, "the file does not say its version; add 'format: %u'",
                            format);
    uint32_t found = 0;
    BH_TRY(bh_yaml_count(entry, &found, err));
    if (found != format)
        return BH_YAML_FAIL(entry, err, "this version of banyan reads format %u, not %u", format,
                            found);
    return BH_OK;
}

bh_status_t bh_yaml_read(const bh_yaml_t **out, bh_arena_t *arena, const char *path,
                         unsigned format, bh_error_t *err)
{
    reader_t reader = {.arena = arena, .path = bh_arena_format(arena, "%s", path), .err = err};
    bh_yaml_t *root = reader.root = BH_NEW(arena, bh_yaml_t, 1);
    if (!root || !reader.path)
        return BH_OUT_OF_MEMORY(err);
    root->key = "the file";
    bh_content_t text;
    BH_TRY(bh_text_file_read(&text, path, MAX_BYTES, err));
    const bh_status_t status = read_text(&reader, &text);
    free(text.data);
    BH_TRY(status);
    BH_TRY(check_format(root, format, err));
    *out = root;
    return BH_OK;
}

const bh_yaml_t *bh_yaml_find(const bh_yaml_t *map, const char *key)
{
    for (size_t i = 0; map && map->kind == BH_YAML_MAP && i < map->count; i++)
        if (strcmp(map->items[i].key, key) == 0)
            return &map->items[i];
    return NULL;
}

bh_status_t bh_yaml_require(const bh_yaml_t **out, const bh_yaml_t *map, const char *key,
                            bh_yaml_kind_t kind, bh_error_t *err)
{
    BH_TRY(bh_yaml_check_kind(map, BH_YAML_MAP, err));
    const bh_yaml_t *entry = bh_yaml_find(map, key);
    if (!entry)
        return BH_YAML_FAIL(map, err, "%s needs the key '%s'", map->key, key);
    BH_TRY(bh_yaml_check_kind(entry, kind, err));
    *out = entry;
    return BH_OK;
}

bh_status_t bh_yaml_check_kind(const bh_yaml_t *node, bh_yaml_kind_t kind, bh_error_t *err)
{
    static const char *const descriptions[] = {"a single value", "a list", "'key: value' pairs"};
    if (node && node->kind != kind)
        return BH_YAML_FAIL(node, err, "%s must be %s, not %s", node->key, descriptions[kind],
                            descriptions[node->kind]);
    return BH_OK;
}

bh_status_t bh_yaml_check_keys(const bh_yaml_t *map, const char *const *keys, bh_error_t *err)
{
    BH_TRY(bh_yaml_check_kind(map, BH_YAML_MAP, err));
    for (size_t i = 0; map && i < map->count; i++) {
        const bh_yaml_t *entry = &map->items[i];
        const char *const *key = keys;
        while (*key && strcmp(*key, entry->key) != 0)
            key++;
        if (!*key)
            return BH_YAML_FAIL(entry, err, "unknown key '%s'; use %s", entry->key,
                                bh_names_list(keys).text);
    }
    return BH_OK;
}

bh_status_t bh_yaml_text(const bh_yaml_t *node, const char **out, bh_error_t *err)
{
    BH_TRY(bh_yaml_check_kind(node, BH_YAML_TEXT, err));
    if (node)
        *out = node->text;
    return BH_OK;
}

bh_status_t bh_yaml_count(const bh_yaml_t *node, uint32_t *out, bh_error_t *err)
{
    if (!node)
        return BH_OK;
    BH_TRY(bh_yaml_check_kind(node, BH_YAML_TEXT, err));
    uint64_t value;
    if (!bh_parse_count(node->text, &value) || value > UINT32_MAX)
        return BH_YAML_FAIL(node, err, "%s must be a whole number, not '%s'", node->key,
                            node->text);
    *out = (uint32_t)value;
    return BH_OK;
}

bh_status_t bh_yaml_choice(const bh_yaml_t *node, const char *const *names, int *out,
                           bh_error_t *err)
{
    if (!node)
        return BH_OK;
    BH_TRY(bh_yaml_check_kind(node, BH_YAML_TEXT, err));
    const int found = bh_names_find(names, node->text);
    if (found < 0)
        return BH_YAML_FAIL(node, err, "%s must be %s, not '%s'", node->key,
                            bh_names_list(names).text, node->text);
    *out = found;
    return BH_OK;
}

void bh_yaml_locate(const bh_yaml_t *node, bh_error_t *err)
{
    bh_error_prefix(err, "%s:%u: ", node->path, node->line);
}
