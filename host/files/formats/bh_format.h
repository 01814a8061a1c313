/* What a file format offers to bh_array_file.c. Messages leave out the file's name. */
#pragma once
#include <stdio.h>
#include <string.h>

#include "host/files/bh_array.h"
#include "host/files/bh_input_file.h"

typedef struct {
    const char *name;
    const char *extensions[2]; /* That choose it for writing. */
    uint32_t min_dimensions, max_dimensions;
    bool is_text;     /* Its content has been through bh_content_to_text. */
    bool is_picture;  /* So that scaling applies. */
    bool pixels_only; /* `write` takes only uint8 and uint16. */

    /* NULL if another format reads these files. */
    bool (*recognises)(const bh_content_t *content);

    /* May change `content`. *out starts zeroed, and the caller frees it even after a failure. */
    bh_status_t (*read)(bh_array_t *out, bh_content_t *content, bh_error_t *err);

    /* Need not report failures of `stream`. NULL if the format is only read. */
    bh_status_t (*write)(FILE *stream, const bh_array_t *array, bh_error_t *err);
} bh_format_t;

extern const bh_format_t bh_png_format, bh_pgm_format, bh_ppm_format, bh_jpeg_format,
    bh_tiff_format, bh_npy_format, bh_matrix_market_format, bh_csv_format, bh_tsv_format;

/* `literal` may contain NULs. */
#define BH_CONTENT_STARTS_WITH(content, literal)                                                   \
    ((content)->size >= sizeof(literal) - 1 &&                                                     \
     memcmp((content)->data, literal, sizeof(literal) - 1) == 0)

/* Allocates a matrix of zeros, of a size that a file claims. */
BH_MUST_CHECK static inline bh_status_t bh_matrix_create(bh_array_t *out, bh_element_t element,
                                                         uint64_t rows, uint64_t columns,
                                                         bh_error_t *err)
{
    bh_array_type_t type;
    BH_TRY(bh_array_type_make(&type, element, 2, (uint64_t[]){rows, columns}, err));
    return bh_array_create(out, &type, err);
}

/* As a table, a vector is one column. */
static inline size_t bh_table_columns(const bh_array_type_t *type)
{
    return type->dimensions == 2 ? type->extent[1] : 1;
}
