/* PBM, PGM and PPM: "P1" to "P3" in decimal text, and "P4" to "P6" in binary. Samples keep their
 * values whatever the file's maximum is; a bitmap becomes 0 and 255. */
#include <ctype.h>
#include <stdlib.h>

#include "host/files/formats/bh_format.h"
#include "host/files/formats/bh_samples.h"
#include "host/files/formats/bh_text_span.h"

typedef struct {
    const char *at, *end;
    bool binary, bitmap;
    size_t channels;
    uint64_t rows, columns, maximum;
} reader_t;

static const char *skip_spaces_and_comments(const char *text)
{
    while (isspace((unsigned char)*text) || *text == '#')
        text += *text == '#' ? strcspn(text, "\r\n") : 1;
    return text;
}

static bh_status_t cut_short(bh_error_t *err)
{
    return BH_FAIL(err, BH_ERR_INPUT, "this PGM or PPM is cut short");
}

static bh_status_t read_decimal(reader_t *reader, uint64_t *out, bool one_digit, bh_error_t *err)
{
    const char *start = skip_spaces_and_comments(reader->at);
    if (start == reader->end)
        return cut_short(err);
    if (!isdigit((unsigned char)*start))
        return BH_FAIL(
            err, BH_ERR_INPUT, "this PGM or PPM is broken: '%s' is not a whole number",
            bh_span_quote((bh_text_span_t){start, start + strcspn(start, " \t\r\n")}).text);
    char *end = (char *)start + 1;
    *out = one_digit ? (uint64_t)(*start - '0') : strtoull(start, &end, 10);
    reader->at = end;
    return BH_OK;
}

static size_t sample_bytes(const reader_t *reader)
{
    return reader->maximum > UINT8_MAX ? 2 : 1;
}

static size_t binary_bytes(const reader_t *reader)
{
    return reader->rows * (reader->bitmap
                               ? (reader->columns + 7) / 8
                               : reader->columns * reader->channels * sample_bytes(reader));
}

static bh_status_t read_header(reader_t *reader, bh_error_t *err)
{
    const int kind = reader->at[1] - '1';
    reader->at += 2;
    reader->binary = kind >= 3;
    reader->bitmap = kind % 3 == 0;
    reader->channels = kind % 3 == 2 ? 3 : 1;
    reader->maximum = 1;
    BH_TRY(read_decimal(reader, &reader->columns, false, err));
    BH_TRY(read_decimal(reader, &reader->rows, false, err));
    if (!reader->bitmap)
        BH_TRY(read_decimal(reader, &reader->maximum, false, err));
    if (reader->maximum < 1 || reader->maximum > UINT16_MAX)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "this PGM or PPM is broken: its maximum is %ju, not 1 to 65535",
                       (uintmax_t)reader->maximum);
    return BH_OK;
}

/* One space ends the header. Windows programs write two, and only the size can tell. */
static bh_status_t seek_binary_samples(reader_t *reader, bh_error_t *err)
{
    const size_t left = reader->end - reader->at;
    if (left <= binary_bytes(reader))
        return cut_short(err);
    const bool crlf = strncmp(reader->at, "\r\n", 2) == 0 && left > binary_bytes(reader) + 1;
    reader->at += crlf ? 2 : 1;
    return BH_OK;
}

static bh_status_t read_sample(reader_t *reader, size_t column, uint64_t *out, bh_error_t *err)
{
    const uint8_t *bytes = (const uint8_t *)reader->at;
    if (!reader->binary) {
        BH_TRY(read_decimal(reader, out, reader->bitmap, err));
    } else if (reader->bitmap) {
        *out = bytes[0] >> (7 - column % 8) & 1;
        reader->at += column % 8 == 7 || column + 1 == reader->columns;
    } else {
        *out = sample_bytes(reader) == 2 ? bytes[0] << 8 | bytes[1] : bytes[0];
        reader->at += sample_bytes(reader);
    }
    if (*out > reader->maximum)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "this PGM or PPM is broken: it holds %ju, above its maximum of %ju",
                       (uintmax_t)*out, (uintmax_t)reader->maximum);
    return BH_OK;
}

static bh_status_t read_pixel(bh_array_t *picture, reader_t *reader, size_t row, size_t column,
                              bh_error_t *err)
{
    uint64_t samples[3] = {0};
    for (size_t channel = 0; channel < reader->channels; channel++)
        BH_TRY(read_sample(reader, column, &samples[channel], err));
    uint64_t grey = samples[0];
    if (reader->channels == 3)
        grey = bh_grey_of(samples[0], samples[1], samples[2]);
    else if (reader->bitmap)
        grey = grey ? 0 : UINT8_MAX;
    if (picture->type.element == BH_ELEMENT_UINT8)
        ((uint8_t *)picture->data)[row * reader->columns + column] = (uint8_t)grey;
    else
        ((uint16_t *)picture->data)[row * reader->columns + column] = (uint16_t)grey;
    return BH_OK;
}

static bh_status_t read_netpbm(bh_array_t *out, bh_content_t *content, bh_error_t *err)
{
    reader_t reader = {.at = content->data, .end = content->data + content->size};
    BH_TRY(read_header(&reader, err));
    BH_TRY(bh_matrix_create(out, sample_bytes(&reader) == 2 ? BH_ELEMENT_UINT16 : BH_ELEMENT_UINT8,
                            reader.rows, reader.columns, err));
    if (reader.binary)
        BH_TRY(seek_binary_samples(&reader, err));
    for (size_t row = 0; row < reader.rows; row++)
        for (size_t column = 0; column < reader.columns; column++)
            BH_TRY(read_pixel(out, &reader, row, column, err));
    if (skip_spaces_and_comments(reader.at) != reader.end)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "this PGM or PPM has more data than its %ju rows of %ju; correct its size, "
                       "or save one picture by itself",
                       (uintmax_t)reader.rows, (uintmax_t)reader.columns);
    return BH_OK;
}

static void write_binary(FILE *stream, const bh_array_t *picture, size_t channels)
{
    const size_t bytes = bh_element_bytes(picture->type.element);
    fprintf(stream, "%s\n%u %u\n%d\n", channels == 3 ? "P6" : "P5", picture->type.extent[1],
            picture->type.extent[0], bytes == 2 ? UINT16_MAX : UINT8_MAX);
    const uint8_t *pixel = picture->data, *end = pixel + bh_array_type_bytes(&picture->type);
    for (; pixel < end; pixel += bytes)
        for (size_t channel = 0; channel < channels; channel++)
            for (size_t byte = bytes; byte-- > 0;)
                putc_unlocked(pixel[byte], stream);
}

static bh_status_t write_pgm(FILE *stream, const bh_array_t *picture, bh_error_t *err)
{
    (void)err;
    write_binary(stream, picture, 1);
    return BH_OK;
}

static bh_status_t write_ppm(FILE *stream, const bh_array_t *picture, bh_error_t *err)
{
    (void)err;
    write_binary(stream, picture, 3);
    return BH_OK;
}

/* The width must follow, or a table whose first heading is "P1" would count. */
static bool is_netpbm(const bh_content_t *content)
{
    const char *text = content->data;
    if (text[0] != 'P' || text[1] < '1' || text[1] > '6')
        return false;
    const char *width = skip_spaces_and_comments(text + 2);
    const size_t digits = strspn(width, "0123456789");
    return width > text + 2 && digits > 0 &&
           (isspace((unsigned char)width[digits]) || width[digits] == '#');
}

const bh_format_t bh_pgm_format = {
    .name = "PGM",
    .extensions = {".pgm", ".pnm"},
    .min_dimensions = 2,
    .max_dimensions = 2,
    .is_picture = true,
    .pixels_only = true,
    .recognises = is_netpbm,
    .read = read_netpbm,
    .write = write_pgm,
};

const bh_format_t bh_ppm_format = {
    .name = "PPM",
    .extensions = {".ppm"},
    .min_dimensions = 2,
    .max_dimensions = 2,
    .is_picture = true,
    .pixels_only = true,
    .write = write_ppm,
};
