/* TIFF, through libtiff. Grey and RGB samples are read at their full depth; palettes, packed bits,
 * YCbCr and CMYK go through libtiff's 8-bit colour decoder. */
#include <stdlib.h>

#include "host/files/formats/bh_format.h"
#include "host/files/formats/bh_libtiff.h"
#include "host/files/formats/bh_samples.h"

enum { MAX_CHANNELS = 4 };

/* A block is a strip or a tile. */
typedef struct {
    uint32_t rows, columns, block_rows, block_columns;
    uint16_t channels, bits, photometric;
    bool tiled, planar;
    bh_sample_type_t sample;
} layout_t;

static uint16_t short_tag(TIFF *handle, uint32_t tag, uint16_t fallback)
{
    bh_libtiff.GetFieldDefaulted(handle, tag, &fallback);
    return fallback;
}

static uint32_t long_tag(TIFF *handle, uint32_t tag)
{
    uint32_t value = 0;
    bh_libtiff.GetFieldDefaulted(handle, tag, &value);
    return value;
}

static bh_sample_kind_t kind_of(uint16_t sample_format)
{
    switch (sample_format) {
    case SAMPLEFORMAT_INT: return BH_SAMPLE_SIGNED;
    case SAMPLEFORMAT_IEEEFP: return BH_SAMPLE_FLOAT;
    case SAMPLEFORMAT_COMPLEXIEEEFP: return BH_SAMPLE_COMPLEX;
    case SAMPLEFORMAT_COMPLEXINT: return 0;
    default: return BH_SAMPLE_UNSIGNED;
    }
}

static layout_t layout_of(TIFF *handle)
{
    layout_t layout = {
        .rows = long_tag(handle, TIFFTAG_IMAGELENGTH),
        .columns = long_tag(handle, TIFFTAG_IMAGEWIDTH),
        .channels = short_tag(handle, TIFFTAG_SAMPLESPERPIXEL, 1),
        .bits = short_tag(handle, TIFFTAG_BITSPERSAMPLE, 1),
        .photometric = short_tag(handle, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK),
        .tiled = bh_libtiff.IsTiled(handle),
        .planar = short_tag(handle, TIFFTAG_PLANARCONFIG, 0) == PLANARCONFIG_SEPARATE,
        .sample.kind = kind_of(short_tag(handle, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT)),
    };
    layout.sample.bytes = layout.bits % 8 ? 0 : layout.bits / 8;
    layout.block_columns = layout.tiled ? long_tag(handle, TIFFTAG_TILEWIDTH) : layout.columns;
    layout.block_rows = long_tag(handle, layout.tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP);
    if (layout.block_rows > layout.rows)
        layout.block_rows = layout.rows;
    return layout;
}

/* Whether the samples can be taken as they are, and as which element. */
static bool is_plain(bh_element_t *element, const layout_t *layout)
{
    if (!bh_sample_element(element, layout->sample))
        return false;
    const bool pixels = bh_element_is_pixel(*element);
    switch (layout->photometric) {
    case PHOTOMETRIC_MINISBLACK: return layout->channels <= 2;
    case PHOTOMETRIC_MINISWHITE: return pixels && layout->channels <= 2;
    case PHOTOMETRIC_RGB:
        return pixels && layout->channels >= 3 && layout->channels <= MAX_CHANNELS;
    default: return false;
    }
}

static size_t pixel_bytes(const layout_t *layout)
{
    return layout->sample.bytes * (layout->planar ? 1 : layout->channels);
}

static size_t plane_bytes(const layout_t *layout)
{
    return pixel_bytes(layout) * layout->block_rows * layout->block_columns;
}

static bool decode_plane(TIFF *handle, const layout_t *layout, uint32_t top, uint32_t left,
                         uint16_t plane, uint8_t *to)
{
    const tmsize_t size = (tmsize_t)plane_bytes(layout);
    if (layout->tiled)
        return bh_libtiff.ReadEncodedTile(
                   handle, bh_libtiff.ComputeTile(handle, left, top, 0, plane), to, size) > 0;
    return bh_libtiff.ReadEncodedStrip(handle, bh_libtiff.ComputeStrip(handle, top, plane), to,
                                       size) > 0;
}

static bh_status_t read_block(bh_array_t *array, bh_tiff_t *tiff, const layout_t *layout,
                              uint32_t top, uint32_t left, uint8_t *block, bh_error_t *err)
{
    const bool colour = layout->photometric == PHOTOMETRIC_RGB;
    const uint16_t planes = colour && layout->planar ? 3 : 1;
    for (uint16_t plane = 0; plane < planes; plane++)
        if (!decode_plane(tiff->handle, layout, top, left, plane,
                          block + plane * plane_bytes(layout)))
            return BH_TIFF_BROKEN(tiff, err);

    const size_t remaining = layout->columns - left;
    const size_t count = remaining < layout->block_columns ? remaining : layout->block_columns;
    bh_samples_t samples = {layout->sample, block, pixel_bytes(layout)};
    for (size_t row = top; row < layout->rows && row < top + layout->block_rows; row++) {
        const bh_element_run_t run = {row * layout->columns + left, 1, count};
        if (colour)
            bh_samples_store_grey(array, run, samples,
                                  layout->planar ? plane_bytes(layout) : layout->sample.bytes);
        else
            BH_TRY(bh_samples_store(array, run, samples, err));
        samples.first += samples.stride * layout->block_columns;
    }
    return BH_OK;
}

static void invert(bh_array_t *picture)
{
    uint8_t *bytes = picture->data;
    for (size_t i = bh_array_type_bytes(&picture->type); i-- > 0;)
        bytes[i] ^= UINT8_MAX;
}

static bh_status_t read_plain(bh_array_t *array, bh_tiff_t *tiff, const layout_t *layout,
                              bh_error_t *err)
{
    uint8_t *block = calloc(layout->planar ? layout->channels : 1, plane_bytes(layout));
    if (!block)
        return BH_OUT_OF_MEMORY(err);
    bh_status_t status = BH_OK;
    for (uint32_t top = 0; top < layout->rows && status == BH_OK; top += layout->block_rows)
        for (uint32_t left = 0; left < layout->columns && status == BH_OK;
             left += layout->block_columns)
            status = read_block(array, tiff, layout, top, left, block, err);
    free(block);
    if (status == BH_OK && layout->photometric == PHOTOMETRIC_MINISWHITE)
        invert(array);
    return status;
}

static bh_status_t read_as_colour(bh_array_t *picture, bh_tiff_t *tiff, const layout_t *layout,
                                  bh_error_t *err)
{
    char reason[1024]; /* The size that libtiff asks for. */
    if (layout->bits > 8 || layout->channels > MAX_CHANNELS ||
        (layout->photometric == PHOTOMETRIC_MINISBLACK && layout->channels > 2) ||
        !bh_libtiff.RGBAImageOK(tiff->handle, reason))
        return BH_FAIL(err, BH_ERR_INPUT,
                       "this kind of TIFF cannot be read (%u channels of %u bits, photometric "
                       "interpretation %u); save it as grey, or as RGB of 8 or 16 bits",
                       layout->channels, layout->bits, layout->photometric);
    const size_t count = bh_array_type_elements(&picture->type);
    uint32_t *colours = calloc(count, sizeof *colours);
    if (!colours)
        return BH_OUT_OF_MEMORY(err);
    /* Asking for the file's own orientation leaves the rows as they are stored. */
    const bool decoded = bh_libtiff.ReadRGBAImageOriented(
        tiff->handle, layout->columns, layout->rows, colours,
        short_tag(tiff->handle, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT), true);
    const bh_samples_t red = {{BH_SAMPLE_UNSIGNED, 1, false}, (uint8_t *)colours, sizeof *colours};
    if (decoded)
        bh_samples_store_grey(picture, (bh_element_run_t){0, 1, count}, red, 1);
    free(colours);
    return decoded ? BH_OK : BH_TIFF_BROKEN(tiff, err);
}

/* To read only the first page of a stack would lose the rest silently. */
static bh_status_t seek_the_only_page(bh_tiff_t *tiff, bh_error_t *err)
{
    tdir_t directory = 0, page = 0, pages = 0;
    do {
        if (!(long_tag(tiff->handle, TIFFTAG_SUBFILETYPE) &
              (FILETYPE_REDUCEDIMAGE | FILETYPE_MASK))) {
            page = directory;
            pages++;
        }
        directory++;
    } while (pages < 2 && bh_libtiff.ReadDirectory(tiff->handle));
    if (pages > 1)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "this TIFF has several pages; save one by itself, or all as a .npy");
    return bh_libtiff.SetDirectory(tiff->handle, page) ? BH_OK : BH_TIFF_BROKEN(tiff, err);
}

static bh_status_t decode(bh_array_t *out, bh_tiff_t *tiff, bh_error_t *err)
{
    BH_TRY(seek_the_only_page(tiff, err));
    tiff->complaint[0] = '\0'; /* Bad tags that libtiff got past do not matter. */
    const layout_t layout = layout_of(tiff->handle);
    bh_element_t element;
    const bool plain = is_plain(&element, &layout);
    BH_TRY(bh_matrix_create(out, plain ? element : BH_ELEMENT_UINT8, layout.rows, layout.columns,
                            err));
    const uint64_t block_pixels = (uint64_t)layout.block_rows * layout.block_columns;
    if (block_pixels == 0 || block_pixels > BH_MAX_ELEMENTS)
        return BH_FAIL(err, BH_ERR_INPUT, "this TIFF is broken: its tiles are %ux%u",
                       layout.block_rows, layout.block_columns);
    BH_TRY(plain ? read_plain(out, tiff, &layout, err) : read_as_colour(out, tiff, &layout, err));
    return tiff->complaint[0] ? BH_TIFF_BROKEN(tiff, err) : BH_OK;
}

static bh_status_t read_tiff(bh_array_t *out, bh_content_t *content, bh_error_t *err)
{
    FILE *stream = fmemopen(content->data, content->size, "r");
    if (!stream)
        return BH_OUT_OF_MEMORY(err);
    bh_tiff_t tiff;
    bh_status_t status = bh_tiff_open(&tiff, stream, "r", err);
    if (status == BH_OK) {
        status = decode(out, &tiff, err);
        bh_libtiff.Close(tiff.handle);
    }
    fclose(stream);
    return status;
}

/* One uncompressed strip, which every reader knows. */
static bool encode(TIFF *handle, const bh_array_t *array)
{
    static const uint16_t SAMPLE_FORMATS[BH_ELEMENT_TYPES] = {
        [BH_ELEMENT_UINT8] = SAMPLEFORMAT_UINT,
        [BH_ELEMENT_UINT16] = SAMPLEFORMAT_UINT,
        [BH_ELEMENT_INT32] = SAMPLEFORMAT_INT,
        [BH_ELEMENT_INT64] = SAMPLEFORMAT_INT,
        [BH_ELEMENT_FLOAT32] = SAMPLEFORMAT_IEEEFP,
        [BH_ELEMENT_COMPLEX64] = SAMPLEFORMAT_COMPLEXIEEEFP,
    };
    const bh_array_type_t *type = &array->type;
    bh_libtiff.SetField(handle, TIFFTAG_IMAGELENGTH, type->extent[0]);
    bh_libtiff.SetField(handle, TIFFTAG_IMAGEWIDTH, type->extent[1]);
    bh_libtiff.SetField(handle, TIFFTAG_ROWSPERSTRIP, type->extent[0]);
    bh_libtiff.SetField(handle, TIFFTAG_SAMPLESPERPIXEL, 1);
    bh_libtiff.SetField(handle, TIFFTAG_BITSPERSAMPLE, 8 * (int)bh_element_bytes(type->element));
    bh_libtiff.SetField(handle, TIFFTAG_SAMPLEFORMAT, SAMPLE_FORMATS[type->element]);
    bh_libtiff.SetField(handle, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    bh_libtiff.SetField(handle, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG);
    return bh_libtiff.WriteEncodedStrip(handle, 0, array->data,
                                        (tmsize_t)bh_array_type_bytes(type)) > 0 &&
           bh_libtiff.Flush(handle);
}

static bh_status_t write_tiff(FILE *stream, const bh_array_t *array, bh_error_t *err)
{
    bh_tiff_t tiff;
    bh_status_t status = bh_tiff_open(&tiff, stream, "w", err);
    if (status == BH_OK) {
        if (!encode(tiff.handle, array))
            status = BH_FAIL(err, BH_ERR_INPUT, "%s", tiff.complaint);
        bh_libtiff.Close(tiff.handle);
    }
    return ferror(stream) ? BH_OK : status; /* The commit can name the cause; libtiff cannot. */
}

static bool is_tiff(const bh_content_t *content)
{
    return BH_CONTENT_STARTS_WITH(content, "II*\0") || BH_CONTENT_STARTS_WITH(content, "MM\0*") ||
           BH_CONTENT_STARTS_WITH(content, "II+\0") || BH_CONTENT_STARTS_WITH(content, "MM\0+");
}

const bh_format_t bh_tiff_format = {
    .name = "TIFF",
    .extensions = {".tif", ".tiff"},
    .min_dimensions = 2,
    .max_dimensions = 2,
    .is_picture = true,
    .recognises = is_tiff,
    .read = read_tiff,
    .write = write_tiff,
};
