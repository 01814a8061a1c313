/* Matrix Market: a banner, comments, the size, and then an entry on each line. Sparse matrices
 * become dense. Writes the dense "array" layout. */
#include <math.h>

#include "host/files/formats/bh_format.h"
#include "host/files/formats/bh_numeral.h"

typedef enum { REAL, DOUBLE, INTEGER, UNSIGNED_INTEGER, COMPLEX, PATTERN } field_t;
typedef enum { GENERAL, SYMMETRIC, SKEW_SYMMETRIC, HERMITIAN } symmetry_t;

static const char *const OBJECTS[] = {"matrix", NULL};
static const char *const LAYOUTS[] = {"array", "coordinate", NULL};
static const char *const FIELDS[] = {"real",    "double",  "integer", "unsigned-integer",
                                     "complex", "pattern", NULL};
static const char *const SYMMETRIES[] = {"general", "symmetric", "skew-symmetric", "hermitian",
                                         NULL};

typedef struct {
    bh_lines_t lines;
    bh_text_span_t line; /* What is left of the current one. */
    bool sparse;
    field_t field;
    symmetry_t symmetry;
    uint64_t rows, columns, entries;
    bool seen_above, seen_below; /* Entries on each side of the diagonal. */
} reader_t;

/* Moves to the next line that is neither blank nor a comment. */
static bool next_line(reader_t *reader)
{
    while (bh_lines_next(&reader->lines, &reader->line)) {
        reader->line = bh_span_trim(reader->line);
        if (!bh_span_is_empty(reader->line) && *reader->line.start != '%')
            return true;
    }
    return false;
}

static bh_status_t expect_end_of_line(reader_t *reader, bh_error_t *err)
{
    const bh_text_span_t rest = bh_span_trim(reader->line);
    if (!bh_span_is_empty(rest) && *rest.start != '%')
        return BH_FAIL(err, BH_ERR_INPUT, "'%s' is more than a line of a %s %s matrix holds",
                       bh_span_quote(rest).text, FIELDS[reader->field], LAYOUTS[reader->sparse]);
    return BH_OK;
}

/* Gives the index in `names` of the banner's next word. */
static bh_status_t take_keyword(reader_t *reader, const char *const *names, unsigned *out,
                                bh_error_t *err)
{
    const bh_text_span_t word = bh_span_take_word(&reader->line);
    for (*out = 0; names[*out]; ++*out)
        if (bh_span_is(word, names[*out]))
            return BH_OK;
    return BH_FAIL(err, BH_ERR_INPUT,
                   "the banner has '%s' where a word such as '%s' belongs; a whole one is "
                   "'%%%%MatrixMarket matrix coordinate real general'",
                   bh_span_quote(word).text, names[0]);
}

static bh_status_t read_banner(reader_t *reader, bh_error_t *err)
{
    while (bh_span_is_empty(bh_span_take_word(&reader->line)) &&
           bh_lines_next(&reader->lines, &reader->line)) {
    }
    unsigned object, layout, field, symmetry;
    BH_TRY(take_keyword(reader, OBJECTS, &object, err));
    BH_TRY(take_keyword(reader, LAYOUTS, &layout, err));
    BH_TRY(take_keyword(reader, FIELDS, &field, err));
    BH_TRY(take_keyword(reader, SYMMETRIES, &symmetry, err));
    reader->sparse = layout;
    reader->field = field;
    reader->symmetry = symmetry;
    if (field == PATTERN && !reader->sparse)
        return BH_FAIL(err, BH_ERR_INPUT, "a pattern needs 'coordinate', not 'array'");
    return BH_OK;
}

static bh_status_t take_number(reader_t *reader, const char *role, bool whole, double *out,
                               bh_error_t *err)
{
    const bh_text_span_t word = bh_span_take_word(&reader->line);
    if (bh_span_is_empty(word))
        return BH_FAIL(err, BH_ERR_INPUT, "%s is missing", role);
    bh_numeral_t numeral;
    if (!bh_numeral_parse(&numeral, word, '.') || numeral.grouped ||
        numeral.element == BH_ELEMENT_COMPLEX64 || (whole && numeral.real != floor(numeral.real)))
        return BH_FAIL(err, BH_ERR_INPUT, "%s must be a %s, not '%s'", role,
                       whole ? "whole number" : "number such as -1234.5", bh_span_quote(word).text);
    *out = numeral.real;
    return BH_OK;
}

static bh_status_t take_count(reader_t *reader, const char *role, uint64_t least, uint64_t most,
                              uint64_t *out, bh_error_t *err)
{
    double value;
    BH_TRY(take_number(reader, role, true, &value, err));
    if (value < (double)least || value > (double)most)
        return BH_FAIL(err, BH_ERR_INPUT, "%s must be from %ju to %ju, not %.15g", role,
                       (uintmax_t)least, (uintmax_t)most, value);
    *out = (uint64_t)value;
    return BH_OK;
}

static bh_status_t read_size(reader_t *reader, bh_error_t *err)
{
    if (!next_line(reader))
        return BH_FAIL(err, BH_ERR_INPUT, "the file ends before the matrix's size");
    BH_TRY(take_count(reader, "the number of rows", 1, BH_MAX_ELEMENTS, &reader->rows, err));
    BH_TRY(take_count(reader, "the number of columns", 1, BH_MAX_ELEMENTS, &reader->columns, err));
    const uint64_t rows = reader->rows;
    if (reader->symmetry != GENERAL && rows != reader->columns)
        return BH_FAIL(err, BH_ERR_INPUT, "a %s matrix is square, not %jux%ju",
                       SYMMETRIES[reader->symmetry], (uintmax_t)rows, (uintmax_t)reader->columns);
    if (reader->sparse)
        BH_TRY(take_count(reader, "the number of entries", 0, UINT32_MAX, &reader->entries, err));
    else if (reader->symmetry == GENERAL)
        reader->entries = rows * reader->columns;
    else
        reader->entries = rows * (reader->symmetry == SKEW_SYMMETRIC ? rows - 1 : rows + 1) / 2;
    return expect_end_of_line(reader, err);
}

/* Entries for one place add up. */
static bh_status_t add(bh_array_t *matrix, uint64_t row, uint64_t column, bh_numeral_t value,
                       bh_error_t *err)
{
    const size_t index = row * matrix->type.extent[1] + column;
    value.real += bh_array_value(matrix, index);
    if (matrix->type.element == BH_ELEMENT_COMPLEX64)
        value.imaginary += ((const float *)matrix->data)[2 * index + 1];
    return bh_numeral_store(matrix, index, value, err);
}

static bh_status_t read_value(bh_array_t *matrix, reader_t *reader, uint64_t row, uint64_t column,
                              bh_error_t *err)
{
    bh_numeral_t value = {.real = 1};
    if (reader->field != PATTERN)
        BH_TRY(take_number(reader, "the value", matrix->type.element == BH_ELEMENT_INT32,
                           &value.real, err));
    if (reader->field == COMPLEX)
        BH_TRY(take_number(reader, "the imaginary part", false, &value.imaginary, err));
    BH_TRY(expect_end_of_line(reader, err));
    BH_TRY(add(matrix, row, column, value, err));
    if (reader->symmetry == GENERAL || row == column)
        return BH_OK;

    *(row < column ? &reader->seen_above : &reader->seen_below) = true;
    if (reader->seen_above && reader->seen_below)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "a %s matrix lists one triangle, and this has entries in both; if it lists "
                       "them all, write 'general' in the banner",
                       SYMMETRIES[reader->symmetry]);
    value.real = reader->symmetry == SKEW_SYMMETRIC ? -value.real : value.real;
    value.imaginary = reader->symmetry == SYMMETRIC ? value.imaginary : -value.imaginary;
    return add(matrix, column, row, value, err);
}

/* The dense layout goes down each column, or down its part of the lower triangle. */
static uint64_t first_listed_row(const reader_t *reader, uint64_t column)
{
    return reader->symmetry == GENERAL ? 1 : column + (reader->symmetry == SKEW_SYMMETRIC);
}

static bh_status_t read_entries(bh_array_t *matrix, reader_t *reader, bh_error_t *err)
{
    uint64_t column = 1, row = first_listed_row(reader, column); /* From 1, as in the file. */
    for (uint64_t entry = 0; entry < reader->entries; entry++) {
        if (!next_line(reader))
            return BH_FAIL(err, BH_ERR_INPUT, "the file ends after %ju of its %ju entries",
                           (uintmax_t)entry, (uintmax_t)reader->entries);
        if (reader->sparse) {
            BH_TRY(take_count(reader, "the row", 1, reader->rows, &row, err));
            BH_TRY(take_count(reader, "the column", 1, reader->columns, &column, err));
        }
        BH_TRY(read_value(matrix, reader, row - 1, column - 1, err));
        if (++row > reader->rows)
            row = first_listed_row(reader, ++column);
    }
    if (next_line(reader))
        return BH_FAIL(err, BH_ERR_INPUT,
                       "this is one more than the %ju entries that the size promises",
                       (uintmax_t)reader->entries);
    return BH_OK;
}

static bh_element_t element_of(field_t field)
{
    if (field == INTEGER || field == UNSIGNED_INTEGER)
        return BH_ELEMENT_INT32;
    return field == COMPLEX ? BH_ELEMENT_COMPLEX64 : BH_ELEMENT_FLOAT32;
}

static bh_status_t parse(bh_array_t *out, reader_t *reader, bh_error_t *err)
{
    BH_TRY(read_banner(reader, err));
    BH_TRY(read_size(reader, err));
    BH_TRY(bh_matrix_create(out, element_of(reader->field), reader->rows, reader->columns, err));
    return read_entries(out, reader, err);
}

static bh_status_t read_matrix_market(bh_array_t *out, bh_content_t *content, bh_error_t *err)
{
    reader_t reader = {.lines.rest = content->data};
    const bh_status_t status = parse(out, &reader, err);
    if (status != BH_OK)
        bh_error_prefix(err, "line %zu: ", reader.lines.number);
    return status;
}

static void write_entry(FILE *stream, const bh_array_t *array, size_t index)
{
    if (array->type.element != BH_ELEMENT_COMPLEX64) {
        fprintf(stream, "%s\n", bh_array_format(array, index).text);
        return;
    }
    const bh_array_t parts = {.type.element = BH_ELEMENT_FLOAT32, .data = array->data};
    fprintf(stream, "%s %s\n", bh_array_format(&parts, 2 * index).text,
            bh_array_format(&parts, 2 * index + 1).text);
}

static bh_status_t write_matrix_market(FILE *stream, const bh_array_t *array, bh_error_t *err)
{
    (void)err;
    const bh_element_t element = array->type.element;
    const field_t field = bh_element_is_integer(element)  ? INTEGER
                          : element == BH_ELEMENT_FLOAT32 ? REAL
                                                          : COMPLEX;
    const size_t columns = bh_table_columns(&array->type);
    const size_t rows = array->type.dimensions ? array->type.extent[0] : 1;
    fprintf(stream, "%%%%MatrixMarket matrix array %s general\n%zu %zu\n", FIELDS[field], rows,
            columns);
    for (size_t column = 0; column < columns; column++)
        for (size_t row = 0; row < rows; row++)
            write_entry(stream, array, row * columns + column);
    return BH_OK;
}

static bool is_matrix_market(const bh_content_t *content)
{
    bh_text_span_t text =
        bh_span_trim((bh_text_span_t){content->data, content->data + content->size});
    return bh_span_take(&text, "%%MatrixMarket") || bh_span_take(&text, "%MatrixMarket");
}

const bh_format_t bh_matrix_market_format = {
    .name = "Matrix Market",
    .extensions = {".mtx"},
    .max_dimensions = 2,
    .is_text = true,
    .recognises = is_matrix_market,
    .read = read_matrix_market,
    .write = write_matrix_market,
};
