/* PNG, through libpng. Samples are taken as stored: gamma, profiles and transparency are ignored.
 */
#include <png.h>
#include <stdlib.h>
#include <zlib.h>

#include "host/files/formats/bh_format.h"
#include "host/files/formats/bh_samples.h"

enum { MAX_DEFLATE_RATIO = 1032 };

typedef struct {
    png_structp png;
    png_infop info;
    const bh_content_t *content;
    size_t offset;
    uint8_t *row;
} reader_t;

static void on_error(png_structp png, png_const_charp message)
{
    bh_error_set(png_get_error_ptr(png), "%s", message);
    png_longjmp(png, 1);
}

static void ignore_warning(png_structp png, png_const_charp message)
{
    (void)png;
    (void)message;
}

static void read_bytes(png_structp png, png_bytep to, size_t size)
{
    reader_t *reader = png_get_io_ptr(png);
    if (size > reader->content->size - reader->offset)
        png_error(png, "it is cut short");
    memcpy(to, reader->content->data + reader->offset, size);
    reader->offset += size;
}

/* The pixels that one pass stores: every one, unless the picture is interlaced. */
typedef struct {
    size_t first_row, row_step, first_column, column_step;
} pass_t;

static bh_status_t read_pass(bh_array_t *picture, reader_t *reader, pass_t pass, bh_error_t *err)
{
    const size_t rows = picture->type.extent[0], columns = picture->type.extent[1];
    const size_t bytes = bh_element_bytes(picture->type.element);
    const size_t channels = png_get_channels(reader->png, reader->info);
    const bh_samples_t samples = {{BH_SAMPLE_UNSIGNED, bytes, true}, reader->row, channels * bytes};
    const size_t count = (columns + pass.column_step - 1 - pass.first_column) / pass.column_step;
    for (size_t row = pass.first_row; row < rows && count > 0; row += pass.row_step) {
        png_read_row(reader->png, reader->row, NULL);
        const bh_element_run_t run = {row * columns + pass.first_column, pass.column_step, count};
        if (channels >= 3)
            bh_samples_store_grey(picture, run, samples, bytes);
        else
            BH_TRY(bh_samples_store(picture, run, samples, err));
    }
    return BH_OK;
}

static bh_status_t read_passes(bh_array_t *picture, reader_t *reader, bh_error_t *err)
{
    if (png_get_interlace_type(reader->png, reader->info) == PNG_INTERLACE_NONE)
        return read_pass(picture, reader, (pass_t){0, 1, 0, 1}, err);
    for (int i = 0; i < PNG_INTERLACE_ADAM7_PASSES; i++) {
        const pass_t pass = {PNG_PASS_START_ROW(i), PNG_PASS_ROW_OFFSET(i), PNG_PASS_START_COL(i),
                             PNG_PASS_COL_OFFSET(i)};
        BH_TRY(read_pass(picture, reader, pass, err));
    }
    return BH_OK;
}

static bh_status_t decode(bh_array_t *out, reader_t *reader, bh_error_t *err)
{
    png_structp png = reader->png;
    png_infop info = reader->info;
    if (setjmp(png_jmpbuf(png))) {
        bh_error_prefix(err, "this PNG is broken: ");
        return BH_ERR_INPUT;
    }
    png_set_read_fn(png, reader, read_bytes);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX); /* The array's limit speaks. */
    png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, NULL, -1); /* All metadata. */
    png_read_info(png, info);
    const bh_element_t element =
        png_get_bit_depth(png, info) == 16 ? BH_ELEMENT_UINT16 : BH_ELEMENT_UINT8;
    BH_TRY(bh_matrix_create(out, element, png_get_image_height(png, info),
                            png_get_image_width(png, info), err));
    /* Or a few bytes could make libpng clear gigabytes for one long row. */
    if (png_get_rowbytes(png, info) / MAX_DEFLATE_RATIO > reader->content->size)
        png_error(png, "it is far too short for its size");

    png_set_expand(png);
    png_read_update_info(png, info);
    reader->row = malloc(png_get_rowbytes(png, info));
    if (!reader->row)
        return BH_OUT_OF_MEMORY(err);
    BH_TRY(read_passes(out, reader, err));
    png_read_end(png, NULL);
    return BH_OK;
}

static bh_status_t read_png(bh_array_t *out, bh_content_t *content, bh_error_t *err)
{
    reader_t reader = {.content = content};
    reader.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, err, on_error, ignore_warning);
    reader.info = png_create_info_struct(reader.png);
    const bh_status_t status = reader.info ? decode(out, &reader, err) : BH_OUT_OF_MEMORY(err);
    png_destroy_read_struct(&reader.png, &reader.info, NULL);
    free(reader.row);
    return status;
}

/* libpng's own writer would hide the reason why a write failed. */
static void write_bytes(png_structp png, png_bytep from, size_t size)
{
    fwrite(from, 1, size, png_get_io_ptr(png));
}

static bh_status_t encode(png_structp png, png_infop info, const bh_array_t *picture)
{
    if (setjmp(png_jmpbuf(png)))
        return BH_ERR_INPUT;
    const uint32_t rows = picture->type.extent[0], columns = picture->type.extent[1];
    const size_t bytes = bh_element_bytes(picture->type.element);
    png_set_user_limits(png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_set_IHDR(png, info, columns, rows, 8 * (int)bytes, PNG_COLOR_TYPE_GRAY, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    /* Several times as fast as the defaults, which would take longer than simulating. */
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);
    png_set_compression_strategy(png, Z_RLE);
    png_write_info(png, info);
    png_set_swap(png);
    for (size_t row = 0; row < rows; row++)
        png_write_row(png, (png_const_bytep)picture->data + row * columns * bytes);
    png_write_end(png, NULL);
    return BH_OK;
}

static bh_status_t write_png(FILE *stream, const bh_array_t *picture, bh_error_t *err)
{
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, err, on_error, ignore_warning);
    png_infop info = png_create_info_struct(png);
    png_set_write_fn(png, stream, write_bytes, NULL);
    const bh_status_t status = info ? encode(png, info, picture) : BH_OUT_OF_MEMORY(err);
    png_destroy_write_struct(&png, &info);
    return status;
}

/* Less than the whole signature, so that libpng can tell of a file damaged by a text transfer. */
static bool is_png(const bh_content_t *content)
{
    return BH_CONTENT_STARTS_WITH(content, "\x89PNG");
}

const bh_format_t bh_png_format = {
    .name = "PNG",
    .extensions = {".png"},
    .min_dimensions = 2,
    .max_dimensions = 2,
    .is_picture = true,
    .pixels_only = true,
    .recognises = is_png,
    .read = read_png,
    .write = write_png,
};
