#include "host/files/bh_array_file.h"

#include <locale.h>
#include <stdlib.h>
#include <strings.h>

#include "base/bh_bits.h"
#include "host/files/bh_pixels.h"
#include "host/files/formats/bh_format.h"

#define MAX_FILE_BYTES ((size_t)2 << 30)
#define READ_FORMATS "PNG, PGM, PPM, JPEG, TIFF, .npy, Matrix Market or CSV"
#define WRITTEN_EXTENSIONS ".png, .pgm, .ppm, .tif, .npy, .mtx, .csv or .tsv"

/* Binary formats come before those of text, and CSV, which has no signature, is the last to read.
 */
static const bh_format_t *const FORMATS[] = {
    &bh_png_format, &bh_npy_format,           &bh_jpeg_format, &bh_tiff_format, &bh_pgm_format,
    &bh_ppm_format, &bh_matrix_market_format, &bh_csv_format,  &bh_tsv_format,
};

/* What users are likely to try, so that the refusal can say what to do. */
static const struct {
    const char *signature, *advice;
} FOREIGN_FORMATS[] = {
    {"\x1F\x8B", "it is compressed with gzip; unpack it first"},
    {"PK\3\4", "it is a ZIP archive, as .xlsx, .ods and .npz are; save one table as CSV or .npy"},
    {"\xD0\xCF\x11\xE0", "it is an Office document; save one table as CSV"},
    {"GIF8", "it is a GIF; convert it to PNG"},
    {"%PDF", "it is a PDF; export the picture as PNG"},
    {"version https://git-lfs", "it only points to a file in Git LFS; run git lfs pull"},
};

/* Numbers in files have a decimal point, whatever locale a program that embeds this has set. */
static locale_t enter_c_locale(void)
{
    return uselocale(newlocale(LC_ALL_MASK, "C", (locale_t)0));
}

static void leave_c_locale(locale_t previous)
{
    const locale_t c_locale = uselocale(previous);
    if (c_locale != previous)
        freelocale(c_locale);
}

static bh_status_t decode(bh_array_t *out, bh_content_t *content, bh_error_t *err)
{
    if (content->size == 0)
        return BH_FAIL(err, BH_ERR_INPUT, "it is empty");
    for (size_t i = 0; i < BH_COUNT_OF(FOREIGN_FORMATS); i++) {
        const char *signature = FOREIGN_FORMATS[i].signature;
        if (strncmp(content->data, signature, strlen(signature)) == 0)
            return BH_FAIL(err, BH_ERR_INPUT, "%s", FOREIGN_FORMATS[i].advice);
    }
    for (size_t i = 0; i < BH_COUNT_OF(FORMATS); i++) {
        const bh_format_t *format = FORMATS[i];
        if (format->is_text && bh_content_to_text(content, NULL) != BH_OK)
            break;
        if (format->recognises && format->recognises(content))
            return format->read(out, content, err);
    }
    return BH_FAIL(err, BH_ERR_INPUT,
                   "its content is damaged or of an unknown format; save it as " READ_FORMATS);
}

bh_status_t bh_array_file_read(bh_array_t *out, const char *path, bh_error_t *err)
{
    bh_content_t content;
    BH_TRY(bh_input_file_read(&content, path, MAX_FILE_BYTES, err));
    bh_array_t array = {0};
    const locale_t locale = enter_c_locale();
    const bh_status_t status = decode(&array, &content, err);
    leave_c_locale(locale);
    free(content.data);
    if (status != BH_OK) {
        bh_array_free(&array);
        bh_error_prefix(err, "cannot read %s: ", path);
        return status;
    }
    *out = array;
    return BH_OK;
}

static const bh_format_t *format_named_by(const char *path)
{
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < BH_COUNT_OF(FORMATS); i++)
        for (size_t j = 0; j < BH_COUNT_OF(FORMATS[i]->extensions); j++)
            if (FORMATS[i]->extensions[j] && strcasecmp(extension, FORMATS[i]->extensions[j]) == 0)
                return FORMATS[i];
    return NULL;
}

static bh_status_t check_format(const bh_format_t *format, const char *path,
                                const bh_array_type_t *type, bh_scaling_t scaling, bh_error_t *err)
{
    if (!format)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "cannot write %s: the extension chooses the format; use " WRITTEN_EXTENSIONS,
                       path);
    if (!format->write)
        return BH_FAIL(err, BH_ERR_INPUT, "cannot write %s: %s would change the values; use .png",
                       path, format->name);
    if (!type)
        return BH_OK;
    if (type->dimensions < format->min_dimensions || type->dimensions > format->max_dimensions)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "cannot write %s: %s holds rows and columns, and this is %s; use .npy%s",
                       path, format->name, bh_array_type_describe(type).text,
                       type->dimensions < 2 ? " or .csv" : "");
    if (format->is_picture && !bh_array_type_elements(type))
        return BH_FAIL(err, BH_ERR_INPUT,
                       "cannot write %s: %s cannot hold an empty list; use .npy or .csv", path,
                       format->name);
    if (format->pixels_only && type->element == BH_ELEMENT_COMPLEX64 && scaling == BH_VALUES_EXACT)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "cannot write %s: %s cannot hold complex numbers; add --scale to draw their "
                       "magnitudes, or keep them exact in a .npy",
                       path, format->name);
    return BH_OK;
}

bh_status_t bh_array_file_check(const char *path, const bh_array_type_t *type, bh_scaling_t scaling,
                                bh_error_t *err)
{
    BH_TRY(bh_output_file_check(path, err));
    return check_format(format_named_by(path), path, type, scaling, err);
}

static bh_status_t encode(FILE *stream, const bh_format_t *format, const bh_array_t *array,
                          bh_scaling_t scaling, bh_error_t *err)
{
    const bool scaled = format->is_picture && scaling == BH_VALUES_SCALED;
    if (bh_element_is_pixel(array->type.element) || !(scaled || format->pixels_only))
        return format->write(stream, array, err);
    bh_array_t pixels;
    BH_TRY(scaled ? bh_pixels_scaled(&pixels, array, err) : bh_pixels_exact(&pixels, array, err));
    const bh_status_t status = format->write(stream, &pixels, err);
    bh_array_free(&pixels);
    return status;
}

bh_status_t bh_array_file_stage(bh_outputs_t *outputs, const char *path, const bh_array_t *array,
                                bh_scaling_t scaling, bh_error_t *err)
{
    const bh_format_t *format = format_named_by(path);
    BH_TRY(check_format(format, path, &array->type, scaling, err));
    FILE *stream;
    BH_TRY(bh_outputs_open(outputs, path, &stream, err));
    const locale_t locale = enter_c_locale();
    const bh_status_t status = encode(stream, format, array, scaling, err);
    leave_c_locale(locale);
    if (status != BH_OK)
        bh_error_prefix(err, "cannot write %s: ", path);
    return status;
}

bool bh_array_file_remark(bh_error_t *remark, const char *path, const bh_array_t *array,
                          bh_scaling_t scaling)
{
    const bh_format_t *format = format_named_by(path);
    if (!format || !format->pixels_only || bh_element_is_pixel(array->type.element) ||
        scaling == BH_VALUES_SCALED)
        return false;
    const double greatest = bh_value_range(array).greatest;
    if (greatest <= UINT8_MAX)
        return false;
    bh_error_set(
        remark,
        "values up to %.0f do not fit 8 bits, so %s has 16 and may look black; add --scale "
        "to stretch them over 0 to 255",
        greatest, path);
    return true;
}
