#include "host/kb/bh_calibration.h"

#include <string.h>
#include <unistd.h>

#include "base/bh_bits.h"
#include "host/common/bh_home.h"
#include "host/common/bh_number.h"
#include "host/kb/bh_primitive_reader.h"

const bh_alternative_t *bh_calibrated_alternative(const bh_primitive_t *primitive, size_t index)
{
    if (index == BH_BATCH_ENTRY)
        return primitive->batch;
    if (index >= primitive->alternative_count)
        return NULL;
    const bh_alternative_t *alternative = &primitive->alternatives[index];
    /* A high-level one is predicted from the primitives that it starts. */
    return alternative->mode == BH_MODE_HIGH_LEVEL ? NULL : alternative;
}

/* The list has a number for each bit of `columns`. */
static bh_status_t read_numbers(const bh_yaml_t *list, uint32_t columns, double *out,
                                bh_error_t *err)
{
    BH_TRY(bh_yaml_check_kind(list, BH_YAML_LIST, err));
    if (list->count != (size_t)__builtin_popcount(columns))
        return BH_YAML_FAIL(list, err, "this list needs %d numbers, not %zu",
                            __builtin_popcount(columns), list->count);
    const bh_yaml_t *item = list->items;
    BH_FOR_EACH_BIT (column, columns) {
        if (!bh_parse_real(item->text, &out[column]) || out[column] < 0)
            return BH_YAML_FAIL(item, err, "'%s' is not a number of at least 0", item->text);
        item++;
    }
    return BH_OK;
}

static bh_status_t read_table(const bh_reader_t *reader, const bh_yaml_t *parent, const char *key,
                              uint32_t columns, bh_term_table_t *table)
{
    const bh_yaml_t *map;
    BH_TRY(bh_yaml_require(&map, parent, key, BH_YAML_MAP, reader->err));
    for (const bh_yaml_t *row = map->items; row < map->items + map->count; row++) {
        struct bh_weighted_term *term = BH_APPEND(reader->arena, table->terms, table->count);
        if (!term)
            return BH_OUT_OF_MEMORY(reader->err);
        const bh_yaml_t formula = {
            .key = key, .text = row->key, .path = row->path, .line = row->line};
        BH_TRY(bh_read_formula(reader, &formula, &term->formula));
        BH_TRY(read_numbers(row, columns, term->coefficients, reader->err));
    }
    return BH_OK;
}

static bh_status_t read_elements(const bh_yaml_t *map, uint32_t *elements, bh_error_t *err)
{
    const bh_yaml_t *list;
    BH_TRY(bh_yaml_require(&list, map, "types", BH_YAML_LIST, err));
    for (const bh_yaml_t *item = list->items; item < list->items + list->count; item++) {
        bh_element_t element;
        if (!bh_element_named(&element, item->text) || *elements >> element)
            return BH_YAML_FAIL(item, err, "'%s' is no element type, or is out of order",
                                item->text);
        *elements |= 1U << element;
    }
    return BH_OK;
}

/* An entry for other code or another network is out of date, and is passed over. */
static bh_status_t read_entry(const bh_reader_t *reader, const bh_yaml_t *map,
                              const bh_alternative_t *alternative, bh_calibration_entry_t *entry)
{
    if (!map || !alternative)
        return BH_OK;
    BH_TRY(bh_yaml_check_kind(map, BH_YAML_MAP, reader->err));
    const char *network, *code;
    BH_TRY(bh_require_text(reader, map, "network", &network));
    BH_TRY(bh_require_text(reader, map, "code", &code));
    if (strcmp(network, bh_network_names[alternative->network]) != 0 ||
        strcmp(code, alternative->code) != 0)
        return BH_OK;

    const bh_yaml_t *witness;
    BH_TRY(read_elements(map, &entry->elements, reader->err));
    BH_TRY(bh_yaml_require(&witness, map, "witness", BH_YAML_LIST, reader->err));
    BH_TRY(read_numbers(witness, entry->elements, entry->witness, reader->err));
    return read_table(reader, map, "run", entry->elements, &entry->run);
}

static bh_status_t read_calibration(const bh_reader_t *reader, const char *path,
                                    bh_calibration_t *calibration)
{
    static const char *const truths[] = {"false", "true", NULL};
    const bh_yaml_t *root, *list;
    int depends_on_data = 0;
    BH_TRY(bh_yaml_read(&root, reader->arena, path, BH_CALIBRATION_FORMAT, reader->err));
    BH_TRY(bh_require_choice(reader, root, "depends_on_data", truths, &depends_on_data));
    BH_TRY(bh_yaml_require(&list, root, "alternatives", BH_YAML_LIST, reader->err));
    calibration->depends_on_data = depends_on_data;
    for (size_t i = 0; i <= BH_BATCH_ENTRY; i++) {
        const bh_yaml_t *listed = i < list->count ? &list->items[i] : NULL;
        BH_TRY(read_entry(reader, i == BH_BATCH_ENTRY ? bh_yaml_find(root, "batch") : listed,
                          bh_calibrated_alternative(calibration->primitive, i),
                          &calibration->entries[i]));
    }
    return BH_OK;
}

bh_status_t bh_calibration_find(bh_calibrations_t *cache, const bh_primitive_t *primitive,
                                const bh_calibration_t **out, bh_error_t *err)
{
    for (*out = cache->first; *out; *out = (*out)->next)
        if ((*out)->primitive == primitive)
            return BH_OK;

    bh_path_t path;
    BH_TRY(bh_path_format(&path, err, "%s/" BH_CALIBRATION_FILE, primitive->folder));
    const char *kept_path = bh_arena_format(&cache->arena, "%s", path.text);
    bh_calibration_t *calibration = BH_NEW(&cache->arena, bh_calibration_t, 1);
    if (!kept_path || !calibration)
        return BH_OUT_OF_MEMORY(err);
    *calibration = (bh_calibration_t){.next = cache->first, .primitive = primitive};
    const bh_reader_t reader = {.arena = &cache->arena, .err = err};
    if (access(kept_path, F_OK) == 0 &&
        read_calibration(&reader, kept_path, calibration) != BH_OK) {
        bh_error_prefix(
            err, "run 'banyan kb calibrate %s' to replace a damaged file: ", primitive->name);
        return BH_ERR_INPUT;
    }
    *out = cache->first = calibration;
    return BH_OK;
}

bh_status_t bh_transfer_tables_find(bh_calibrations_t *cache, const bh_transfer_tables_t **out,
                                    bh_error_t *err)
{
    if (!cache->transfers) {
        bh_path_t *path = BH_NEW(&cache->arena, bh_path_t, 1);
        bh_transfer_tables_t *tables = BH_NEW(&cache->arena, bh_transfer_tables_t, 1);
        if (!path || !tables)
            return BH_OUT_OF_MEMORY(err);
        const bh_reader_t reader = {.arena = &cache->arena, .err = err};
        const bh_yaml_t *root;
        BH_TRY(bh_home_path(path, "kb/" BH_TRANSFERS_FILE, err));
        BH_TRY(bh_yaml_read(&root, &cache->arena, path->text, BH_CALIBRATION_FORMAT, err));
        BH_TRY(read_table(&reader, root, "load", 1, &tables->load));
        BH_TRY(read_table(&reader, root, "unload", 1, &tables->unload));
        cache->transfers = tables;
    }
    *out = cache->transfers;
    return BH_OK;
}
