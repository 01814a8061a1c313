/* JPEG, through libjpeg. It is only read, since writing it would change the values. */
#include <setjmp.h>
#include <stdio.h> /* jpeglib.h needs it first. */

#include <jpeglib.h>

#include <jerror.h>

#include "host/files/formats/bh_format.h"
#include "host/files/formats/bh_samples.h"

/* Encoders write about ten, and each costs a pass over the whole picture. */
enum { MAX_SCANS = 500 };

typedef struct {
    struct jpeg_decompress_struct jpeg; /* First, so that callbacks can find the rest. */
    struct jpeg_error_mgr errors;
    struct jpeg_progress_mgr progress;
    jmp_buf escape;
    bh_error_t *err;
} reader_t;

static void on_error(j_common_ptr jpeg)
{
    reader_t *reader = (reader_t *)jpeg;
    char message[JMSG_LENGTH_MAX] = "it is cut short";
    if (jpeg->err->msg_code != JWRN_JPEG_EOF)
        jpeg->err->format_message(jpeg, message);
    bh_error_set(reader->err, "this JPEG is broken or of a rare kind: %s", message);
    longjmp(reader->escape, 1);
}

/* After most warnings libjpeg goes on with made-up pixels. Those let through here are slips in the
 * metadata, which cameras and scanners do make. */
static void on_message(j_common_ptr jpeg, int level)
{
    const int code = jpeg->err->msg_code;
    const bool in_header = ((j_decompress_ptr)jpeg)->input_scan_number == 0;
    const bool harmless = code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM ||
                          code == JWRN_NOT_SEQUENTIAL ||
                          (code == JWRN_EXTRANEOUS_DATA && in_header);
    if (level < 0 && !harmless)
        on_error(jpeg);
}

static void limit_scans(j_common_ptr jpeg)
{
    reader_t *reader = (reader_t *)jpeg;
    if (reader->jpeg.input_scan_number > MAX_SCANS) {
        bh_error_set(reader->err, "this JPEG is past the limit of %d scans; save it again",
                     MAX_SCANS);
        longjmp(reader->escape, 1);
    }
}

/* Writers follow Adobe and store inks inverted, so that each is already a brightness. */
static void inks_to_rgb(JSAMPROW row, size_t columns)
{
    for (JSAMPROW pixel = row; pixel < row + 4 * columns; pixel += 4)
        for (int channel = 0; channel < 3; channel++)
            pixel[channel] = (JSAMPLE)((pixel[channel] * pixel[3] + 127) / 255);
}

static bh_status_t read_rows(bh_array_t *picture, j_decompress_ptr jpeg, bh_error_t *err)
{
    const size_t columns = jpeg->output_width, channels = jpeg->output_components;
    JSAMPARRAY row =
        jpeg->mem->alloc_sarray((j_common_ptr)jpeg, JPOOL_IMAGE, columns * channels, 1);
    const bh_samples_t samples = {{BH_SAMPLE_UNSIGNED, 1, false}, row[0], channels};
    while (jpeg->output_scanline < jpeg->output_height) {
        const bh_element_run_t run = {jpeg->output_scanline * columns, 1, columns};
        jpeg_read_scanlines(jpeg, row, 1);
        if (jpeg->out_color_space == JCS_CMYK)
            inks_to_rgb(row[0], columns);
        if (channels >= 3)
            bh_samples_store_grey(picture, run, samples, 1);
        else
            BH_TRY(bh_samples_store(picture, run, samples, err));
    }
    return BH_OK;
}

static bh_status_t decode(bh_array_t *out, reader_t *reader, const bh_content_t *content)
{
    if (setjmp(reader->escape))
        return BH_ERR_INPUT;
    j_decompress_ptr jpeg = &reader->jpeg;
    jpeg_create_decompress(jpeg);
    jpeg->progress = &reader->progress;
    jpeg_mem_src(jpeg, (const unsigned char *)content->data, content->size);
    jpeg_read_header(jpeg, TRUE);
    if (jpeg->out_color_space == JCS_UNKNOWN)
        return BH_FAIL(reader->err, BH_ERR_INPUT,
                       "this JPEG has %d channels; save it as grey or RGB", jpeg->num_components);
    BH_TRY(bh_matrix_create(out, BH_ELEMENT_UINT8, jpeg->image_height, jpeg->image_width,
                            reader->err));
    jpeg_start_decompress(jpeg);
    BH_TRY(read_rows(out, jpeg, reader->err));
    jpeg_finish_decompress(jpeg);
    return BH_OK;
}

static bh_status_t read_jpeg(bh_array_t *out, bh_content_t *content, bh_error_t *err)
{
    reader_t reader = {.err = err, .progress.progress_monitor = limit_scans};
    reader.jpeg.err = jpeg_std_error(&reader.errors);
    reader.errors.error_exit = on_error;
    reader.errors.emit_message = on_message;
    const bh_status_t status = decode(out, &reader, content);
    jpeg_destroy_decompress(&reader.jpeg);
    return status;
}

static bool is_jpeg(const bh_content_t *content)
{
    return BH_CONTENT_STARTS_WITH(content, "\xFF\xD8\xFF");
}

const bh_format_t bh_jpeg_format = {
    .name = "JPEG",
    .extensions = {".jpg", ".jpeg"},
    .recognises = is_jpeg,
    .read = read_jpeg,
};
