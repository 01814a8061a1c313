/* Arrays that are written and read a row or an element at a time. */
#include <stdio.h>
#include <string.h>

#include "host/language/bh_expander.h"

/* "R[3, 1]" */
static bh_hint_t spell(const bh_indexes_t *indexes)
{
    bh_hint_t text;
    int used = snprintf(text.text, sizeof text.text, "%.200s", indexes->name->name);
    for (size_t i = 0; i < indexes->count; i++)
        used += snprintf(text.text + used, sizeof text.text - (size_t)used, "%s%u%s",
                         i ? ", " : "[", indexes->items[i], i + 1 == indexes->count ? "]" : "");
    return text;
}

static bh_indexes_t with_index(bh_indexes_t indexes, uint32_t index)
{
    indexes.items[indexes.count++] = index;
    return indexes;
}

static bh_status_t assemble(bh_expander_t *expander, bh_piece_t *piece, const bh_indexes_t *path);

static bh_status_t assemble_parts(bh_expander_t *expander, bh_piece_t *piece,
                                  const bh_indexes_t *path, bh_datum_t **parts)
{
    for (uint32_t i = 0; i < piece->count; i++) {
        const bh_indexes_t first = with_index(*path, 1), inner = with_index(*path, i + 1);
        BH_TRY(assemble(expander, &piece->pieces[i], &inner));
        parts[i] = piece->pieces[i].datum;
        if (memcmp(&parts[i]->type, &parts[0]->type, sizeof parts[0]->type) != 0)
            return BH_FAIL_AT(piece->pieces[i].written_at, expander->err,
                              "%s is %s but %s is %s; the parts of an array must be alike",
                              spell(&inner).text, bh_array_type_describe(&parts[i]->type).text,
                              spell(&first).text, bh_array_type_describe(&parts[0]->type).text);
    }
    return BH_OK;
}

static bh_status_t assemble(bh_expander_t *expander, bh_piece_t *piece, const bh_indexes_t *path)
{
    if (piece->datum)
        return BH_OK;
    if (!piece->count)
        return BH_FAIL_AT(path->name->position, expander->err,
                          "%s is needed, but nothing writes it; check the loops' bounds",
                          spell(path).text);
    bh_datum_t *whole = BH_NEW(&expander->program->arena, bh_datum_t, 1);
    bh_datum_t **parts = BH_NEW(&expander->program->arena, bh_datum_t *, piece->count);
    if (!whole || !parts)
        return BH_OUT_OF_MEMORY(expander->err);
    BH_TRY(assemble_parts(expander, piece, path, parts));

    *whole = (bh_datum_t){.name = path->name->name, .parts = parts};
    const bh_array_type_t *part = &parts[0]->type;
    const uint64_t extent[] = {piece->count, part->extent[0], part->extent[1], part->extent[2]};
    if (bh_array_type_make(&whole->type, part->element, part->dimensions + 1, extent,
                           expander->err) != BH_OK) {
        bh_position_locate(piece->written_at, expander->err);
        return BH_ERR_INPUT;
    }
    for (uint32_t i = 0; i < piece->count; i++) {
        parts[i]->whole = whole;
        parts[i]->offset = i * bh_array_type_bytes(part);
        if (whole->depth < parts[i]->depth)
            whole->depth = parts[i]->depth;
    }
    piece->datum = whole;
    return BH_OK;
}

/* Replaces *datum, which `path` names, by its row or element `index`. */
static bh_status_t slice(bh_expander_t *expander, const bh_indexes_t *path, uint32_t index,
                         bh_datum_t **datum)
{
    bh_datum_t *whole = *datum;
    const bh_position_t position = path->name->operands[path->count].position;
    if (!whole->type.dimensions)
        return BH_FAIL_AT(position, expander->err, "%s is one number, so it takes no index",
                          spell(path).text);
    if (whole->varying_axes)
        return BH_FAIL_AT(position, expander->err,
                          "the length of %s depends on the data, so it takes no index; use a "
                          "primitive that takes it whole",
                          spell(path).text);
    if (index > whole->type.extent[0])
        return BH_FAIL_AT(
            position, expander->err, "index %u is out of range: %s is %s, so use 1 to %u", index,
            spell(path).text, bh_array_type_describe(&whole->type).text, whole->type.extent[0]);
    if (whole->parts) {
        *datum = whole->parts[index - 1];
        return BH_OK;
    }
    bh_datum_t *part = BH_NEW(&expander->program->arena, bh_datum_t, 1);
    if (!part)
        return BH_OUT_OF_MEMORY(expander->err);
    const bh_array_type_t *type = &whole->type;
    *part = (bh_datum_t){.name = whole->name, .whole = whole, .depth = whole->depth};
    part->type =
        (bh_array_type_t){type->element, type->dimensions - 1, {type->extent[1], type->extent[2]}};
    part->offset = (index - 1) * bh_array_type_bytes(&part->type);
    *datum = part;
    return BH_OK;
}

bool bh_piece_is_written(const bh_piece_t *piece, const bh_indexes_t *indexes)
{
    for (size_t i = 0; !piece->datum; i++) {
        if (i == indexes->count || indexes->items[i] > piece->count)
            return false;
        piece = &piece->pieces[indexes->items[i] - 1];
    }
    return true;
}

bh_status_t bh_piece_read(bh_expander_t *expander, bh_piece_t *piece, const bh_indexes_t *indexes,
                          bh_datum_t **out)
{
    bh_piece_t unwritten = {0};
    bh_indexes_t path = *indexes;
    for (path.count = 0; path.count < indexes->count && !piece->datum; path.count++) {
        const uint32_t index = indexes->items[path.count];
        piece = index <= piece->count ? &piece->pieces[index - 1] : &unwritten;
    }
    BH_TRY(assemble(expander, piece, &path));
    *out = piece->datum;
    for (; path.count < indexes->count; path.count++)
        BH_TRY(slice(expander, &path, indexes->items[path.count], out));
    return BH_OK;
}

/* Pieces that a write skips take memory, so they count towards a limit like that on steps. */
static bh_status_t make_room(bh_expander_t *expander, bh_piece_t *piece, uint32_t count,
                             bh_position_t position)
{
    if (count <= piece->count)
        return BH_OK;
    expander->skipped_pieces += count - piece->count - 1;
    if (expander->skipped_pieces > BH_MAX_STEPS)
        return BH_FAIL_AT(
            position, expander->err,
            "the index %u is too large: a program may write at most %d parts of arrays", count,
            BH_MAX_STEPS);
    if (count > piece->capacity) {
        const uint32_t capacity = count > 2 * piece->capacity ? count : 2 * piece->capacity;
        bh_piece_t *pieces = BH_NEW(&expander->program->arena, bh_piece_t, capacity);
        if (!pieces)
            return BH_OUT_OF_MEMORY(expander->err);
        if (piece->count)
            memcpy(pieces, piece->pieces, piece->count * sizeof *pieces);
        piece->pieces = pieces;
        piece->capacity = capacity;
    }
    piece->count = count;
    return BH_OK;
}

bh_status_t bh_piece_write(bh_expander_t *expander, bh_piece_t *piece, const bh_indexes_t *indexes,
                           bh_datum_t *datum)
{
    const bh_position_t position = indexes->name->position;
    for (size_t i = 0; i < indexes->count && !piece->datum; i++) {
        BH_TRY(make_room(expander, piece, indexes->items[i], position));
        piece->written_at = position;
        piece = &piece->pieces[indexes->items[i] - 1];
    }
    if (piece->written_at.at == position.at)
        return BH_FAIL_AT(position, expander->err,
                          "%s is written by more than one iteration; index it with the counter",
                          spell(indexes).text);
    if (piece->datum || piece->count)
        return BH_FAIL_AT(position, expander->err,
                          "%s is also written on line %u; give each result a name of its own",
                          spell(indexes).text, bh_position_line(piece->written_at));
    *piece = (bh_piece_t){.datum = datum, .written_at = position};
    return BH_OK;
}

bh_status_t bh_read_symbol(bh_expander_t *expander, bh_frame_t *frame, const bh_symbol_t *symbol,
                           bh_datum_t **out)
{
    const bh_formula_t name = {.name = symbol->name, .position = symbol->position};
    const bh_indexes_t none = {.name = &name};
    return bh_piece_read(expander, &frame->variables[symbol->slot].piece, &none, out);
}
