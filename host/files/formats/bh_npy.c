/* NumPy's .npy: a magic string, a version, the length of a header that is a Python dictionary, and
 * then the samples. Reads versions 1 to 3 and writes version 1. */
#include <ctype.h>
#include <stdlib.h>

#include "host/files/formats/bh_format.h"
#include "host/files/formats/bh_samples.h"

#define MAGIC "\x93NUMPY"
enum {
    VERSION_OFFSET = sizeof MAGIC - 1,
    LENGTH_OFFSET = VERSION_OFFSET + 2,
    WRITTEN_DATA_OFFSET = 128, /* NumPy aligns the samples to 64 bytes. */
};

typedef struct {
    bh_sample_type_t sample;
    bh_array_type_t type;
    bool fortran_order;
    size_t data_offset;
} header_t;

static const char *skip_spaces(const char *text)
{
    return text + strspn(text, " \t\n");
}

/* The text after `'key':`, or "". */
static const char *value_of(const char *dictionary, const char *key)
{
    const char *found = strstr(dictionary, key);
    const char *colon = found ? strchr(found, ':') : NULL;
    return colon ? skip_spaces(colon + 1) : "";
}

static bh_status_t broken_header(const char *key, bh_error_t *err)
{
    return BH_FAIL(err, BH_ERR_INPUT, "this .npy is broken: its header has no proper '%s'", key);
}

static bh_status_t parse_dtype(header_t *header, const char *text, bh_error_t *err)
{
    if (text[0] == '[')
        return BH_FAIL(err, BH_ERR_INPUT, "it is a structured array; save one of its fields");
    if ((text[0] != '\'' && text[0] != '"') || !text[1])
        return broken_header("descr", err);
    const char *dtype = text + 1, *kind = dtype + (strchr("<>|=", dtype[0]) != NULL);
    if (!isalpha((unsigned char)*kind))
        return broken_header("descr", err);
    char *end;
    header->sample = (bh_sample_type_t){.kind = *kind == 'b' ? BH_SAMPLE_UNSIGNED : *kind,
                                        .bytes = strtoul(kind + 1, &end, 10),
                                        .big_endian = dtype[0] == '>'};
    if (*end != text[0] || !bh_sample_element(&header->type.element, header->sample))
        return BH_FAIL(
            err, BH_ERR_INPUT,
            "its dtype '%c%.*s' is not bool, an integer, float16 to float64 or complex64 "
            "to complex128; convert it with astype",
            *kind, (int)strspn(kind + 1, "0123456789"), kind + 1);
    return BH_OK;
}

static bh_status_t parse_shape(header_t *header, const char *text, bh_error_t *err)
{
    if (*text != '(')
        return broken_header("shape", err);
    uint64_t extent[BH_MAX_DIMENSIONS] = {0};
    size_t dimensions = 0;
    for (text = skip_spaces(text + 1); isdigit((unsigned char)*text); dimensions++) {
        char *end;
        const uint64_t size = strtoull(text, &end, 10);
        if (dimensions < BH_MAX_DIMENSIONS)
            extent[dimensions] = size;
        text = end + strspn(end, "L, "); /* Python 2 wrote (3L, 4L). */
    }
    if (*text != ')')
        return broken_header("shape", err);
    return bh_array_type_make(&header->type, header->type.element, dimensions, extent, err);
}

static bh_status_t parse_dictionary(header_t *header, const char *dictionary, bh_error_t *err)
{
    BH_TRY(parse_dtype(header, value_of(dictionary, "descr"), err));
    const char *order = value_of(dictionary, "fortran_order");
    header->fortran_order = strncmp(order, "True", 4) == 0;
    if (!header->fortran_order && strncmp(order, "False", 5) != 0)
        return broken_header("fortran_order", err);
    return parse_shape(header, value_of(dictionary, "shape"), err);
}

static bh_status_t parse_header(header_t *header, bh_content_t *content, bh_error_t *err)
{
    uint32_t length = 0;
    if (content->size < LENGTH_OFFSET + sizeof length)
        return BH_FAIL(err, BH_ERR_INPUT, "this .npy is cut short in its header");
    const unsigned version = (uint8_t)content->data[VERSION_OFFSET];
    if (version < 1 || version > 3)
        return BH_FAIL(err, BH_ERR_INPUT, "it is .npy version %u; only 1 to 3 are known", version);
    const size_t length_bytes = version == 1 ? 2 : 4;
    memcpy(&length, content->data + LENGTH_OFFSET, length_bytes);
    header->data_offset = LENGTH_OFFSET + length_bytes + length;
    if (length == 0 || header->data_offset > content->size)
        return BH_FAIL(err, BH_ERR_INPUT, "this .npy is cut short in its header");
    content->data[header->data_offset - 1] = '\0'; /* It was a newline. */
    return parse_dictionary(header, content->data + LENGTH_OFFSET + length_bytes, err);
}

/* In the file the first axis varies fastest, so each run along it is spread over the array. */
static bh_status_t store_fortran_order(bh_array_t *array, bh_samples_t samples, bh_error_t *err)
{
    const uint32_t *extent = array->type.extent;
    const size_t columns = extent[1], depth = array->type.dimensions == 3 ? extent[2] : 1;
    for (size_t layer = 0; layer < depth; layer++)
        for (size_t column = 0; column < columns; column++) {
            const bh_element_run_t run = {column * depth + layer, columns * depth, extent[0]};
            BH_TRY(bh_samples_store(array, run, samples, err));
            samples.first += run.count * samples.stride;
        }
    return BH_OK;
}

static bh_status_t read_npy(bh_array_t *out, bh_content_t *content, bh_error_t *err)
{
    header_t header = {0};
    BH_TRY(parse_header(&header, content, err));
    const size_t count = bh_array_type_elements(&header.type);
    const size_t needed = count * header.sample.bytes, present = content->size - header.data_offset;
    if (present != needed)
        return BH_FAIL(err, BH_ERR_INPUT,
                       "this .npy is %s: its header promises %zu bytes of data, and %zu follow",
                       present < needed ? "cut short" : "broken, or holds several arrays", needed,
                       present);
    BH_TRY(bh_array_create(out, &header.type, err));
    const bh_samples_t samples = {header.sample, (uint8_t *)content->data + header.data_offset,
                                  header.sample.bytes};
    if (header.fortran_order && header.type.dimensions > 1)
        return store_fortran_order(out, samples, err);
    return bh_samples_store(out, (bh_element_run_t){0, 1, count}, samples, err);
}

static bh_status_t write_npy(FILE *stream, const bh_array_t *array, bh_error_t *err)
{
    static const char *const DTYPES[BH_ELEMENT_TYPES] = {
        [BH_ELEMENT_UINT8] = "|u1", [BH_ELEMENT_UINT16] = "<u2",  [BH_ELEMENT_INT32] = "<i4",
        [BH_ELEMENT_INT64] = "<i8", [BH_ELEMENT_FLOAT32] = "<f4", [BH_ELEMENT_COMPLEX64] = "<c8",
    };
    (void)err;
    const bh_array_type_t *type = &array->type;
    const uint16_t length = WRITTEN_DATA_OFFSET - LENGTH_OFFSET - sizeof length;
    fwrite(MAGIC "\1\0", 1, LENGTH_OFFSET, stream);
    fwrite(&length, sizeof length, 1, stream);
    int used = fprintf(stream, "{'descr': '%s', 'fortran_order': False, 'shape': (",
                       DTYPES[type->element]);
    for (uint32_t axis = 0; axis < type->dimensions; axis++)
        used += fprintf(stream, "%s%u", axis ? ", " : "", type->extent[axis]);
    fprintf(stream, "%-*s\n", length - used - 1, type->dimensions == 1 ? ",), }" : "), }");
    if (array->data)
        fwrite(array->data, 1, bh_array_type_bytes(type), stream);
    return BH_OK;
}

static bool is_npy(const bh_content_t *content)
{
    return BH_CONTENT_STARTS_WITH(content, MAGIC);
}

const bh_format_t bh_npy_format = {
    .name = "NumPy",
    .extensions = {".npy"},
    .max_dimensions = BH_MAX_DIMENSIONS,
    .recognises = is_npy,
    .read = read_npy,
    .write = write_npy,
};
